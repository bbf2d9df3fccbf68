// The destination's codes around the input, the tie point, and the odds of stochastic rounding.
import {facts, fill, make} from './dom.js';
import {stepFrom} from './model.js';
import {exactText, hex, valueText} from './numbers.js';

/**
 * @typedef {import('./model.js').Trace} Trace
 * @typedef {{at: number, magnitude: bigint, value: import('./model.js').Exact}} Tick
 *     `at` counts steps from the inner neighbour, away from zero.
 */

/**
 * The codes around the input, up to the one past the largest.
 * @param {Trace} t
 */
function ticksAround({dst, truncated, sign}) {
    const inner = truncated < dst.largest ? truncated : dst.largest;
    const unit = stepFrom(dst, inner).start.exponent;
    /** @type {Tick[]} */
    const ticks = [];
    const first = inner > 0n ? inner - 1n : 0n;
    for (let code = first; code <= inner + 1n && code <= dst.largest; code++) {
        const {start, end} = stepFrom(dst, code);
        if (!ticks.length)
            ticks.push({at: 0, magnitude: code, value: {...start, negative: sign && code > 0n}});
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
    const ticks = ticksAround(t), offScale = t.truncated > t.dst.largest;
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

    /** @param {Tick} tick */
    const codeOf = ({magnitude, value}) => value.negative ? magnitude | t.dst.sign : magnitude;
    const isResult = (/** @type {Tick} */ tick) => t.overflow
        ? tick.magnitude <= t.dst.largest && codeOf(tick) === t.y
        : tick.magnitude === (t.flushed ? 0n : t.magnitude);
    const result = ticks.find(isResult) ?? (t.overflow ? ticks[ticks.length - 1] : undefined);

    return make('div.line', [
        !offScale && span('div.step', 0, 1),
        make('div.axis'),
        result && span('div.travel', input, result.at),
        offScale ? mark('div.gap', 1.4, ['⋯']) : mark('div.tie', 0.5, [make('span', ['tie'])]),
        ...ticks.map(tick => {
            const exists = tick.magnitude <= t.dst.largest;
            const side = (t.sign ? ['right', 'left'] : ['left', 'right'])[tick.at]; // a neighbour's
            const style = [exists ? '' : 'beyond', tick === result ? 'chosen' : '', side];
            return mark(`div.tick.${style.join('.')}`, tick.at, [
                make('b', [shortText(tick.value)]),
                make('code', [exists ? hex(codeOf(tick), t.dst.bits) : 'overflow']),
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
    if (t.is_nan || t.is_inf) {
        fill('number-line', [make('p.reason', [`${valueText(t.src, t.x)} has no neighbours.`])]);
        return;
    }
    const exact = !t.guard && !t.sticky;
    const values = exact ? {'exactly on': exactText(t.inner, 18)} : {
        'toward zero': exactText(t.inner, 18),
        'tie point': exactText(t.tie, 18),
        'away from zero': exactText(t.outer, 18),
    };
    const offScale = t.truncated > t.dst.largest;
    fill('number-line', [
        drawLine(t),
        make('div.readings', offScale
            ? [make('p', ['Both neighbours lie past the largest value: every mode overflows.'])]
            : [facts(values), drawOdds(t)]),
    ]);
}
