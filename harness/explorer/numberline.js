// The destination's codes around the input, the tie point, and the odds of stochastic rounding.
import {facts, fill, make} from './dom.js';
import {codeOfMagnitude, stepFrom} from './model.js';
import {exactText, hex, valueText} from './numbers.js';

/**
 * @typedef {import('./model.js').Trace} Trace
 * @typedef {{at: number, magnitude: bigint, value: import('./model.js').Exact}} Tick
 *     `at` counts steps from the inner neighbour, away from zero.
 */

/**
 * The largest magnitude that the destination has for the input's sign.
 * @param {Trace} t
 */
function topOf({dst, sign}) {
    return sign && (dst.is_integer || !dst.sign) ? dst.sign : dst.top_magnitude;
}

/** @type {(dst: import('./model.js').Format, tick: Tick) => bigint} */
function codeOf(dst, {magnitude, value: {negative}}) {
    if (dst.is_integer)
        return BigInt.asUintN(dst.bits, negative ? -magnitude : magnitude);
    return codeOfMagnitude(dst, magnitude) | (negative ? dst.sign : 0n);
}

/**
 * The codes around the input, up to the one past the largest.
 * @param {Trace} t
 */
function ticksAround(t) {
    const {dst, sign} = t, top = topOf(t), inner = t.has_inner ? t.truncated : top;
    const stepAt = (/** @type {bigint} */ magnitude) =>
        stepFrom(dst, codeOfMagnitude(dst, magnitude));
    const unit = stepAt(inner).start.exponent;
    /** @type {Tick[]} */
    const ticks = [];
    const first = inner > (dst.is_nosub ? 1n : 0n) ? inner - 1n : inner;
    for (let code = first; code <= inner + 1n && code <= top; code++) {
        const {start, end} = stepAt(code), negative = sign && start.significand > 0n;
        if (!ticks.length)
            ticks.push({at: 0, magnitude: code, value: {...start, negative}});
        const at = ticks[ticks.length - 1].at + 2 ** (start.exponent - unit);
        ticks.push({at, magnitude: code + 1n, value: {...end, negative: sign}});
    }
    const origin = ticks[Number(inner - ticks[0].magnitude)].at;
    return ticks.map(tick => ({...tick, at: tick.at - origin}));
}

/** @param {import('./model.js').Exact} value */
function shortText(value) {
    const text = exactText(value, 8);
    return text.length <= 12 ? text : exactText(value, 4);
}

/** @param {Trace} t */
function drawLine(t) {
    const ticks = ticksAround(t), offScale = !t.has_inner;
    const input = offScale ? 1.8 : t.fraction;
    const first = Math.min(ticks[0].at, -1), last = Math.max(ticks[ticks.length - 1].at, 2);
    /** @param {number} at */
    const percent = at => 9 + 82 * (t.sign ? last - at : at - first) / (last - first);
    /** @type {(selector: string, at: number, children: (Node | string)[]) => HTMLElement} */
    const mark = (selector, at, children) =>
        make(selector, children, {style: `left: ${percent(at)}%`});
    /** @type {(selector: string, from: number, to: number) => HTMLElement} */
    const span = (selector, from, to) => {
        const [left, right] = [percent(from), percent(to)].sort((a, b) => a - b);
        return make(selector, [], {style: `left: ${left}%; width: ${right - left}%`});
    };

    const isResult = (/** @type {Tick} */ tick) => t.overflow
        ? tick.magnitude <= topOf(t) && codeOf(t.dst, tick) === t.y
        : tick.magnitude === t.magnitude;
    const result = ticks.find(isResult) ?? (t.overflow ? ticks[ticks.length - 1] : undefined);

    return make('div.line', [
        !offScale && span('div.step', 0, 1),
        make('div.axis'),
        result && span('div.travel', input, result.at),
        offScale ? mark('div.gap', 1.4, ['⋯']) : mark('div.tie', 0.5, [make('span', ['tie'])]),
        ...ticks.map(tick => {
            const exists = tick.magnitude <= topOf(t);
            const side = (t.sign ? ['right', 'left'] : ['left', 'right'])[tick.at]; // a neighbour's
            const style = [exists ? '' : 'beyond', tick === result ? 'chosen' : '', side];
            return mark(`div.tick.${style.join('.')}`, tick.at, [
                make('b', [shortText(tick.value)]),
                make('code', [exists ? hex(codeOf(t.dst, tick), t.dst.bits) : 'overflow']),
            ]);
        }),
        mark('div.input-mark', input, [make('b', [shortText(t.exact)])]),
    ], {'aria-hidden': 'true'});
}

/** @param {Trace} t */
function drawOdds(t) {
    const percent = {negative: false, significand: 100n * t.chances, exponent: -t.random_bits};
    return make('div.odds', [
        make('p', [
            'Stochastic rounding goes away from zero for ',
            make('b', [`${exactText(percent, 4)}%`], {id: 'probability'}),
            ` of the random numbers: ${t.chances} in 2`, make('sup', [String(t.random_bits)]), '.',
        ]),
        make('div.meter', [make('div', [], {style: `width: ${exactText(percent, Infinity)}%`})]),
    ]);
}

/** @param {import('./state.js').Case} shown */
export function showNumberLine({trace: t}) {
    const isUnder = t.under_range || (t.dst.is_nosub && !t.significand) ||
        (t.overflow && t.sign && !t.dst.sign && !t.has_inner);
    if (t.is_nan || t.is_inf || isUnder) {
        const why = t.is_nan || t.is_inf ? 'has no neighbours'
                                         : `lies below the range of ${t.dst.name}`;
        fill('number-line', [make('p.reason', [`${t.is_nan ? 'NaN' : valueText(t.src, t.x)} ${why}.`])]);
        return;
    }
    const exact = !t.guard && !t.sticky;
    const values = exact ? {'exactly on': exactText(t.inner, 18)} : {
        'toward zero': exactText(t.inner, 18),
        'tie point': exactText(t.tie, 18),
        'away from zero': exactText(t.outer, 18),
    };
    const offScale = !t.has_inner;
    fill('number-line', [
        drawLine(t),
        make('div.readings', offScale
            ? [make('p', ['Both neighbours lie past the end of the range, in every mode.'])]
            : [facts(values), drawOdds(t)]),
    ]);
}
