// The options of an element conversion, under the names that the command line gives them.
import {InputError, OPTION_ROWS, refuse} from './model.js';
import {hex, parseBits} from './numbers.js';

/**
 * @typedef {import('./model.js').Policy} Policy
 * @typedef {import('./model.js').OptionRow} OptionRow
 * @typedef {object} Option
 * @property {string} name
 * @property {string[]} [choices] Without them, the option is typed.
 * @property {(text: string) => Partial<Policy>} parse
 * @property {(policy: Policy) => string} print
 */

/** @type {Record<string, string>} */
export const ROUNDING_NAMES = {
    rne: 'nearest, ties to even', rna: 'nearest, ties away', rtz: 'toward zero',
    rup: 'toward +Inf', rdn: 'toward -Inf', rto: 'to odd', sr: 'stochastic',
};

/** @type {Record<string, string>} An option without a label shows its name. */
export const OPTION_LABELS = {
    'round': 'Rounding', 'overflow': 'Overflow', 'inf': 'Inf input', 'nan': 'NaN input',
    'flush': 'Flush to zero', 'daz': 'Subnormal input as 0', 'zero': 'Zero result',
    'scale': 'Scale by 2^N', 'sr-width': 'Random bits', 'sr-bits': 'End of the seed',
    'sr-variant': 'Stochastic variant', 'negative': 'Negative to unsigned',
    'int-invalid': 'Invalid integer', 'tininess': 'Tininess', 'flags': 'Flag rules',
};

/** @type {(row: OptionRow) => Option} */
function choiceOption({name, member, first, words}) {
    const choices = [...(first ? ['default'] : []), ...words.split('|')];
    return {
        name, choices,
        parse: text => choices.includes(text) ? {[member]: choices.indexOf(text)}
                                              : refuse(`${name} setting`, text, choices),
        print: policy => choices[policy[member]],
    };
}

/** @type {(row: OptionRow) => Option} */
function numberOption({name, member, first, most}) {
    return {
        name,
        parse(text) {
            if (!/^[+-]?\d+$/.test(text) || Number(text) < first || Number(text) > most)
                throw new InputError(`${name}: “${text}” is not a number from ${first} to ${most}`);
            return {[member]: Number(text)};
        },
        print: policy => String(policy[member] || ''),
    };
}

/** @type {(row: OptionRow) => Option} */
function setOption({name, member, words}) {
    const NO_RULES = 'ieee', rules = words.split('|');
    /** @param {string} rule */
    const bitOf = rule => rules.includes(rule) ? 1 << rules.indexOf(rule)
                                               : refuse(`${name} rule`, rule, [NO_RULES, ...rules]);
    return {
        name,
        parse: text => ({[member]: text === NO_RULES ? 0
            : text.split(',').reduce((set, rule) => set | bitOf(rule.trim()), 0)}),
        print: policy => rules.filter(rule => policy[member] & bitOf(rule)).join(','),
    };
}

/** @type {(row: OptionRow) => Option} */
function nanOption({name, member, words}) {
    const rules = words.split('|');
    return {
        name,
        parse(text) {
            const [, prefix = '', code] = /^([a-z]+:)?(\d.*)$/.exec(text) ?? [];
            const rule = rules.indexOf(code ? `${prefix}CODE` : text);
            if (rule < 0 || text.endsWith('CODE'))
                refuse('nan setting', text, rules.map(each => each.replace('CODE', '0x…')));
            return {[member]: rule, nan_code: code ? parseBits(name, code, 64) : 0n};
        },
        print: policy => rules[policy[member]].replace('CODE', hex(policy.nan_code, 8)),
    };
}

// In the order of option_kind in options.h.
const OPTION_KINDS = [choiceOption, choiceOption, numberOption, setOption, nanOption];

export const OPTIONS = OPTION_ROWS.map(row => OPTION_KINDS[row.kind](row));
