// The same input in every format, under every profile and in every rounding mode.
import {assumptionsOf} from './assumptions.js';
import {fill, make} from './dom.js';
import {
    DEFAULT_POLICY, FORMATS, PROFILES, ROUNDINGS, classify, flagNames, profilePolicy, trace,
    unlessWrong,
} from './model.js';
import {hex, valueText} from './numbers.js';
import {ROUNDING_NAMES} from './options.js';
import {resultOf} from './state.js';

/** @typedef {import('./model.js').Trace} Trace */

/** @type {(t: Trace) => import('./model.js').Format[]} */
const destinations = t => FORMATS.some(f => f.id === t.dst.id) ? FORMATS : [...FORMATS, t.dst];

/** @param {Trace} t */
function remark(t) {
    const flags = flagNames(t.flags);
    if (flags.length)
        return flags[flags.length - 1]; // overflow and underflow imply inexact
    if (t.policy.flag_rules) // silence proves nothing
        return '';
    if (t.policy.daz && classify(t.src, t.x).kind === 'subnormal')
        return 'counts as zero';
    return t.is_nan ? '' : 'exact';
}

/**
 * The conversion with another destination or mode. A pair that loses no mantissa bit has no
 * default number of random bits, and takes the one on show.
 * @param {Trace} t
 * @param {import('./model.js').Format} dst
 * @param {number} round
 */
function variant(t, dst, round) {
    const losesBits = !t.src.is_integer && dst.mantissa_bits < t.src.mantissa_bits;
    const sr_width = losesBits ? t.policy.sr_width : t.random_bits;
    return {...t, dst, policy: {...t.policy, round, sr_width}};
}

/**
 * @param {import('./dom.js').Child[]} heading
 * @param {import('./model.js').Conversion} conversion
 * @param {bigint | false} result The page's, if this row stands for the page's case. An instruction's
 *     own rule can give another, and then the row is not marked.
 * @param {string} profile
 * @param {number} earlierFlags Those of a conversion on the way here.
 */
function resultRow(heading, conversion, result, profile = '', earlierFlags = 0) {
    const row = make('tr', [make('th', heading, {scope: 'row'})]);
    const t = unlessWrong(() => trace(conversion),
        message => row.append(make('td.remark', [message], {colspan: '3'})));
    if (t) {
        const assumed = assumptionsOf(profile, t).map(({id, text}) =>
            make('span.tag.assumed', [`assumed ${id}`], {title: text}));
        row.classList.toggle('current', t.y === result);
        row.append(
            make('td.number', [make('code', [hex(t.y, t.dst.bits)])]),
            make('td.number', [valueText(t.dst, t.y, 9)]),
            make('td.remark', [remark({...t, flags: t.flags | earlierFlags}), ' ', ...assumed]));
    }
    return row;
}

/**
 * A profile that does not take the source format gets the input through the first that it does.
 * One that takes any pair shows this pair only.
 * @param {import('./model.js').Profile} profile
 * @param {import('./state.js').Case} shown
 */
function profileRows(profile, shown) {
    const t = shown.trace;
    const src = [t.src, ...FORMATS].find(s => FORMATS.some(d => profilePolicy(profile, s, d)));
    if (!src)
        return [];
    const {y: x, flags} = src === t.src ? {y: t.x, flags: 0}
                                        : trace({...t, dst: src, policy: DEFAULT_POLICY});
    const takesAll = FORMATS.every(dst => profilePolicy(profile, src, dst));
    return (takesAll ? [t.dst] : destinations(t)).flatMap(dst => {
        const policy = profilePolicy(profile, src, dst);
        if (!policy)
            return [];
        const heading = [make('span', [profile.name], {title: profile.description}), ' ',
            make('small', [src === t.src ? dst.name : `${dst.name} via ${src.name}`])];
        const same = profile.name === shown.profile && dst.id === t.dst.id && resultOf(shown);
        return [resultRow(heading, {src, x, dst, seed: t.seed, policy}, same, profile.name, flags)];
    });
}

/** @param {import('./state.js').Case} shown */
export function showComparisons(shown) {
    const t = shown.trace, y = resultOf(shown);
    fill('by-format', destinations(t).map(dst =>
        resultRow([dst.name], variant(t, dst, t.policy.round), dst.id === t.dst.id && y)));
    fill('by-profile', PROFILES.flatMap(profile => profileRows(profile, shown)));
    fill('by-mode', ROUNDINGS.map((name, round) => resultRow(
        [make('span', [name], {title: ROUNDING_NAMES[name]})],
        variant(t, t.dst, round), round === t.policy.round && y)));
}
