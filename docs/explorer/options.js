// The options of an element conversion, under the names that the command line gives them.
import {InputError, NAN_RULES, ROUNDINGS, refuse} from './model.js';
import {hex, parseBits} from './numbers.js';

/**
 * @typedef {import('./model.js').Policy} Policy
 * @typedef {Exclude<keyof Policy, 'nan_code'>} Member
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {string[]} [choices] Without them, the option is typed.
 * @property {(text: string) => Partial<Policy>} parse
 * @property {(policy: Policy) => string} print
 */

/** @type {Record<string, string>} */
export const ROUNDING_NAMES = {
    rne: 'nearest, ties to even', rna: 'nearest, ties away', rtz: 'toward zero',
    rup: 'toward +Inf', rdn: 'toward -Inf', rto: 'to odd', sr: 'stochastic',
};

/**
 * @param {string} name
 * @param {string} label
 * @param {Member} member
 * @param {string[]} choices
 * @returns {Option}
 */
function choiceOption(name, label, member, choices) {
    return {
        name, label, choices,
        parse: text => choices.includes(text) ? {[member]: choices.indexOf(text)}
                                              : refuse(`${name} setting`, text, choices),
        print: policy => choices[policy[member]],
    };
}

/**
 * The model checks the range.
 * @param {string} name
 * @param {string} label
 * @param {Member} member
 * @param {RegExp} pattern
 * @param {string} expected
 * @returns {Option}
 */
function integerOption(name, label, member, pattern, expected) {
    return {
        name, label,
        parse(text) {
            if (!pattern.test(text))
                throw new InputError(`${name}: “${text}” is not ${expected}`);
            return {[member]: Number(text)};
        },
        print: policy => String(policy[member] || ''),
    };
}

/** @type {Option} */
const NAN_OPTION = {
    name: 'nan',
    label: 'NaN input',
    parse(text) {
        const [, signed = '', code] = /^(signed:)?(\d.*)$/.exec(text) ?? [];
        if (code)
            return {nan: NAN_RULES.indexOf(`${signed}CODE`), nan_code: parseBits('nan', code, 64)};
        if (text.endsWith('CODE') || !NAN_RULES.includes(text))
            refuse('nan setting', text, NAN_RULES.map(rule => rule.replace('CODE', '0x…')));
        return {nan: NAN_RULES.indexOf(text)};
    },
    print: policy => NAN_RULES[policy.nan].replace('CODE', hex(policy.nan_code, 8)),
};

export const OPTIONS = [
    choiceOption('round', 'Rounding', 'round', ROUNDINGS),
    choiceOption('overflow', 'Overflow', 'saturate_overflow', ['ieee', 'saturate']),
    choiceOption('inf', 'Inf input', 'saturate_inf', ['ieee', 'saturate']),
    NAN_OPTION,
    choiceOption('flush', 'Flush to zero', 'flush', ['none', 'before', 'after']),
    choiceOption('daz', 'Subnormal input as 0', 'daz', ['off', 'on']),
    choiceOption('zero', 'Zero result', 'positive_zero', ['signed', 'positive']),
    integerOption('scale', 'Scale by 2^N', 'scale', /^[+-]?\d{1,9}$/, 'a small whole number'),
    integerOption('sr-width', 'Random bits', 'sr_width', /^[1-9]\d{0,8}$/, 'a width of 1 to 32'),
    choiceOption('sr-bits', 'End of the seed', 'sr_low', ['high', 'low']),
];
