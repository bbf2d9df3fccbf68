// The four stages of the rounding core, with the values that the model traced.
import {colouredBits} from './bits.js';
import {byId, facts, fill, make} from './dom.js';
import {ROUNDINGS, STOCHASTIC, classify, flagNames} from './model.js';
import {bitString, exactText, hex, valueText} from './numbers.js';
import {seedText} from './seed.js';

/** @typedef {import('./model.js').Trace} Trace */

/** @param {boolean} flag */
const wire = flag => flag ? '1' : '0';

/** @type {(n: number, noun: string) => string} */
const counted = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`;

/** @param {import('./dom.js').Child[]} children */
const picture = children => make('div.picture', children);

/** @param {string} text */
const reason = text => make('p.reason', [text]);

/** @param {Trace} t */
const keptMantissa = t => t.dst.is_tapered ? Math.max(t.point - t.shift, 0) : t.dst.mantissa_bits;

/** @param {Trace} t */
function keptBits(t) {
    if (t.dst.is_integer)
        return bitString(t.kept, 1);
    const bits = bitString(t.kept, keptMantissa(t) + 1);
    return bits.length > 1 ? `${bits[0]}.${bits.slice(1)}` : bits;
}

/** @param {string} rule */
const sentence = rule => rule[0].toUpperCase() + rule.slice(1);

/** @param {Trace} t */
function unpackStage(t) {
    const {kind} = classify(t.src, t.x);
    if (t.is_nan || t.is_inf) {
        return [
            picture([colouredBits(t.src, t.x)]),
            facts({sign: wire(t.sign), is_inf: wire(t.is_inf), is_nan: wire(t.is_nan)}),
            reason(t.packing_rule ? `${sentence(t.packing_rule)}.`
                : `${t.is_nan ? 'A NaN' : 'An infinity'} has nothing to round.`),
        ];
    }
    const digits = bitString(t.significand, t.point + 1);
    let why = kind === 'normal' ? 'The hidden 1 is restored.' : 'A subnormal has no hidden 1.';
    if (kind === 'subnormal' && digits[0] === '1')
        why = 'The subnormal’s leading 1 is moved up.';
    if (t.src.is_integer)
        why = 'The integer is taken apart into its sign and its magnitude.';
    if (t.src.is_tapered)
        why = 'The prefix tells how long the exponent and the mantissa are.';
    if (!t.significand)
        why = kind === 'zero' ? 'A zero has no significant bit.' : 'The subnormal counts as zero.';
    return [
        picture([
            make('span.mantissa', [`${digits[0]}.${digits.slice(1)}`]), ' ',
            make('span.exponent.power', ['× 2', make('sup', [String(t.power)])]),
        ]),
        facts({
            sign: wire(t.sign),
            [`exponent, ${t.dst.name}’s bias ${t.exponent - t.power}`]:
                !t.dst.is_integer && String(t.exponent),
            [t.policy.scale ? 'scaled value' : 'value']: exactText(t.exact),
        }),
        reason(why),
    ];
}

/** @param {Trace} t */
function alignStage(t) {
    const MOST_SHOWN = 56;
    const dropped = bitString(t.rest, 64).slice(0, Math.min(t.shift || 1, MOST_SHOWN));
    const least = t.dst.is_tapered ? 'value' : 'normal';
    const deeper = t.below_normal > 0 && t.significand > 0n;
    return [
        picture([
            make('span.mantissa.boxed', [keptBits(t)]),
            make('span.guard.boxed', [dropped[0]]),
            make('span.sticky', [dropped.slice(1) + (t.shift > MOST_SHOWN ? '…' : '')]),
        ]),
        facts({
            'shift right': String(t.shift),
            guard: make('span.guard', [wire(t.guard)]),
            sticky: make('span.sticky', [wire(t.sticky)]),
        }),
        reason(t.dst.is_integer ? `${t.dst.name} keeps the bits left of the binary point.` : deeper
            ? `${counted(t.below_normal, 'binade')} below the least ${least}, so it shifts further.`
            : `${t.dst.name} keeps ${counted(keptMantissa(t), 'mantissa bit')}` +
                (t.dst.is_tapered ? ' here.' : '.')),
    ];
}

/** @param {Trace} t */
function roundingReason(t) {
    if (t.rounding_rule)
        return sentence(t.rounding_rule);
    if (!t.guard && !t.sticky)
        return 'Nothing was dropped';
    const side = t.guard ? 'Past the tie' : 'Short of the tie';
    const tie = t.guard && !t.sticky;
    const parity = t.is_odd ? 'odd' : 'even';
    const subject = t.dst.mantissa_bits ? 'the kept bits are' : 'the code is';
    const sign = t.sign ? 'negative' : 'positive';
    return {
        rne: tie ? `A tie, and ${subject} ${parity}` : side,
        rna: tie ? 'A tie goes away from zero' : side,
        rtz: 'Toward zero',
        rup: `Toward +Inf, and the number is ${sign}`,
        rdn: `Toward -Inf, and the number is ${sign}`,
        rto: `Inexact, and ${subject} ${parity}`,
        sr: `The sum ${t.round_up ? 'carries' : 'does not carry'}`,
    }[ROUNDINGS[t.policy.round]];
}

/** @type {(t: Trace, magnitude: bigint) => string} */
const magnitudeText = (t, magnitude) =>
    t.dst.is_tapered ? `value number ${magnitude}` : hex(magnitude, t.dst.bits);

/** @param {import('./state.js').Case} shown */
function roundStage(shown) {
    const t = shown.trace;
    /** @type {(label: string, bits: string, style: string) => HTMLElement} */
    const addend = (label, bits, style) =>
        make('div.addend', [make('small', [label]), make(`span.${style}`, [bits])]);
    const sum = t.policy.round === STOCHASTIC
        ? [addend('dropped', bitString(t.chances, t.random_bits), 'sticky'),
            addend('+ random', bitString(t.random, t.random_bits), 'guard')]
        : [make('span.mantissa.boxed', [keptBits(t)]), ' + ',
            make('span.guard.boxed', [wire(t.round_up)])];
    return [
        picture(sum),
        facts({
            'random is': t.policy.round === STOCHASTIC && seedText(shown),
            truncated: magnitudeText(t, t.truncated),
            round_up: make('span.guard', [wire(t.round_up)]),
            magnitude: magnitudeText(t, t.magnitude),
        }),
        reason(`${roundingReason(t)}: ${t.round_up ? 'add one step' : 'add nothing'}.`),
    ];
}

/** @param {Trace} t */
function packingReason(t) {
    const result = valueText(t.dst, t.y), {kind, exact} = classify(t.dst, t.y);
    const largest = valueText(t.dst, t.dst.largest, 6);
    if (t.packing_rule && !t.is_nan)
        return `${sentence(t.packing_rule)}.`;
    if (t.dst.is_integer && (t.is_nan || t.is_inf || t.overflow))
        return `${t.dst.name} cannot hold it: the rule for invalid integers gives ${result}.`;
    if (t.overflow && t.sign && !t.dst.sign)
        return `Below zero: the rule for negatives gives ${result}.`;
    if (t.is_nan || t.is_inf)
        return `The rule for ${t.is_nan ? 'NaN' : 'Inf'} gives ${result}.`;
    if (t.overflow && kind.endsWith('NaN') && !t.dst.infinity)
        return `Past the largest value, ${largest}: ${t.dst.name} has no Inf, so overflow gives NaN.`;
    if (t.overflow)
        return `Past the largest value, ${largest}: overflow gives ${result}.`;
    if (t.flushed)
        return 'Below the least normal: flushed to zero.';
    if (t.under_range && !t.magnitude)
        return 'Below the range: that gives code 0.';
    if (kind === 'zero' && t.sign && !exact.negative)
        return 'The zero loses its sign.';
    return t.dst.sign ? 'The sign is put back.' : 'The format has no sign.';
}

/**
 * @param {Trace} t
 * @param {boolean} hasFlags
 */
function packStage(t, hasFlags) {
    const finite = !t.is_nan && !t.is_inf;
    return [
        picture([colouredBits(t.dst, t.y)]),
        facts({
            'overflow, tiny': finite && `${wire(t.overflow)}, ${wire(t.tiny)}`,
            code: hex(t.y, t.dst.bits),
            flags: hasFlags && (flagNames(t.flags).join(', ') || 'none'),
        }),
        reason(packingReason(t)),
    ];
}

/** @param {import('./state.js').Case} shown */
export function showDatapath(shown) {
    const {trace: t, execution} = shown;
    const special = t.is_nan || t.is_inf || (t.dst.is_integer && t.exponent > 1); // far too large
    byId('datapath').classList.toggle('special', special);
    fill('unpack', unpackStage(t));
    fill('align', special ? [reason('Bypassed.')] : alignStage(t));
    fill('round-stage', special ? [reason('Bypassed.')] : roundStage(shown));
    fill('pack', packStage(t, !execution));
}
