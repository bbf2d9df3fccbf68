// Where a vendor's sources conflict or are silent, the model makes an assumption. This file says
// which of them a result rests on.
import {ROUNDINGS, STOCHASTIC, classify, profileNamed, profilePolicy} from './model.js';

/**
 * @typedef {import('./model.js').Trace} Trace
 * @typedef {import('./state.js').Execution} Execution
 * @typedef {object} Assumption
 * @property {string} id
 * @property {string} unit The start of the names of its profiles.
 * @property {string} text
 * @property {(t: Trace, execution?: Execution) => boolean} applies
 */

/** @param {Trace} t */
const usesRandomBits = t =>
    t.policy.round === STOCHASTIC && (t.guard || t.sticky) && !t.is_nan && !t.is_inf;

/** @param {Trace} t */
const carriesIntoExponent = t => (t.truncated ^ t.magnitude) >> BigInt(t.dst.mantissa_bits) !== 0n;

/** @type {Assumption[]} */
const ASSUMPTIONS = [
    {id: 'A1', unit: 'cdna3', text: 'the random bits are the high bits of the seed',
        applies: t => usesRandomBits(t) && !t.policy.sr_low},
    {id: 'A2', unit: 'cdna3', text: 'the stochastic carry enters the exponent',
        applies: t => usesRandomBits(t) && carriesIntoExponent(t)},
    {id: 'A3', unit: 'cdna3', text: 'a subnormal result adds the same random bits after alignment',
        applies: t => usesRandomBits(t) && t.below_normal > 0},
    {id: 'A4', unit: 'cdna3', text: 'NaN widens to 0xFFC00000',
        applies: t => t.is_nan && t.dst.bits > t.src.bits},
    {id: 'A5', unit: 'cdna3', text: 'Inf saturates when FP16_OVFL is 1',
        applies: t => t.is_inf && Boolean(t.policy.saturate_inf)},
    {id: 'A6', unit: 'ascend', text: 'a negative NaN also gives 0',
        applies: t => t.is_nan && t.sign && t.y === 0n},
    {id: 'A7', unit: 'ascend', text: 'a bf16 subnormal is rounded, not flushed first',
        applies: t => ['rup', 'rdn'].includes(ROUNDINGS[t.policy.round]) && t.round_up &&
            t.src.name === 'bf16' && classify(t.src, t.x).kind === 'subnormal'},
    {id: 'A8', unit: 'ascend', text: 'which mask bit gates each pair',
        applies: (_, execution) => Boolean(execution?.instruction.operands.some(o =>
            o.role === 'mask' && ![0n, o.absent].includes(execution.operands[o.name])))},
];

/**
 * @param {string} profile
 * @param {Trace} t
 * @param {Execution} [execution]
 * @returns {{id: string, text: string}[]}
 */
export function assumptionsOf(profile, t, execution) {
    // The table above also serves the profiles. An op without one has its rows' own words.
    if (execution && !profile)
        return execution.instruction.assumptions.filter((_, i) => execution.route.rests_on >> i & 1)
            .map(a => ({id: a.name, text: `there are no ${a.mismatches}`}));
    // CDNA3's are readings of what AMD says about the pairs of its profile, and of no more.
    if (profile.startsWith('cdna3') && !profilePolicy(profileNamed(profile), t.src, t.dst))
        return [];
    return ASSUMPTIONS.filter(a => profile.startsWith(a.unit) && a.applies(t, execution));
}
