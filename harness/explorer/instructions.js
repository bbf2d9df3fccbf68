// The units' instructions, from the model's rows, with the labels and examples of their operands.
import {OP_ROWS, formatWithId} from './model.js';

/**
 * @typedef {import('./model.js').Format} Format
 * @typedef {import('./model.js').FieldRow} FieldRow
 *
 * @typedef {object} Presentation
 * @property {string} [label] If the name does not say enough.
 * @property {string[]} [choices] A name for each valid value.
 * @property {boolean} [is_number] It holds one number in the source format.
 * @property {bigint} [absent] Its value when left out, if that is not 0.
 * @property {string} [example] What the menu starts it with.
 *
 * @typedef {FieldRow & Presentation} Operand
 * @typedef {import('./model.js').OpRow & {src: Format, dst: Format, operands: Operand[]}} Instruction
 */

const PLACES = [['low half', 'high half'], ['byte 0', 'byte 1', 'byte 2', 'byte 3']];
const SOURCES = [['none', 'src0'], ['none', 'src0', 'src1', 'both']];

/** @type {Record<string, string[][]>} Names for the values of the controls that have them. */
const CHOICES = {
    sel: PLACES, part: [['byte 0', 'byte 1'], PLACES[1]], abs: SOURCES, neg: SOURCES,
    ovfl: [['NaN or Inf', 'saturate']],
    round: [['CAST_RINT, ties to even', 'CAST_ROUND, ties away', 'CAST_FLOOR, toward -Inf',
        'CAST_CEIL, toward +Inf', 'CAST_TRUNC, toward zero']],
    sat: [['NaN or Inf', 'saturate']], keepnan: [['NaN saturates to 0', 'NaN stays NaN']],
    hybrid: [['CAST_ROUND, ties away', 'CAST_HYBRID']],
};

/**
 * @param {FieldRow} field
 * @param {boolean} isFirst
 * @param {Format} src
 * @param {Format} dst
 * @returns {Presentation}
 */
function presentation({name, bits, role, values}, isFirst, src, dst) {
    if (role === 'value' && bits === src.bits)
        return {is_number: true, example: isFirst ? undefined : '-2.5'};
    /** @param {bigint} value */
    const cut = value => `0x${BigInt.asUintN(bits, value).toString(16).toUpperCase()}`;
    if (role === 'value') {
        const register = src.bits > dst.bits ? 0x40E0BF403FC03F00C0203F80n : 0xFEDCBA9876543210n;
        return {example: cut(bits > 32 ? register : 0x7F01C840n)};
    }
    if (role === 'seed')
        return {label: `${name} (random)`, example: cut(0xC0000000n)};
    if (role === 'kept')
        return {example: cut(0xAABBCCDDn)};
    if (role === 'scale' && bits === 32)
        return {label: `${name} (f32)`, absent: 0x3F800000n};
    if (role === 'mask')
        return {absent: BigInt.asUintN(bits, -1n)};
    if (bits > 4)
        return {};
    const length = values || 1 << bits;
    return {choices: CHOICES[name]?.find(names => names.length === length) ??
        Array.from({length}, (_, i) => `${name} ${i}`)};
}

/** @type {Instruction[]} */
export const INSTRUCTIONS = OP_ROWS.map(row => {
    const src = formatWithId(row.source), dst = formatWithId(row.destination);
    const operands = row.fields.filter(field => field.bits && !field.is_result)
        .map((field, i) => ({...field, ...presentation(field, i === 0, src, dst)}));
    return {...row, src, dst, operands};
});

/**
 * @param {Instruction} instruction
 * @param {string} role
 */
export function namesWithRole({operands}, role) {
    return operands.filter(o => o.role === role).map(o => o.name);
}
