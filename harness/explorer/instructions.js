// The vendor instructions, from the model's tables, with the labels and examples of their operands.
// A route only says where to look. The register shown is the one that the model computes.
import {
    ASCEND_BYTES, ASCEND_OPS, CDNA3_OPS, DEFAULT_POLICY, STOCHASTIC, ascendRounding, formatWithId,
    routeAscend, routeCdna3, runAscend, runCdna3,
} from './model.js';
import {bitsAt} from './numbers.js';

/**
 * @typedef {import('./model.js').Operands} Operands
 * @typedef {import('./model.js').Route} Route
 *
 * @typedef {object} Operand
 * @property {string} name
 * @property {string} [label] If the name does not say enough.
 * @property {number} bits
 * @property {string[]} [choices] A name for each valid value.
 * @property {boolean} [is_number] It holds one number in the source format.
 * @property {bigint} [absent] Its value when left out, if that is not 0.
 * @property {string} [example] What the menu starts it with.
 *
 * @typedef {object} Instruction
 * @property {string} name
 * @property {import('./model.js').Format} src
 * @property {import('./model.js').Format} dst
 * @property {Operand[]} operands
 * @property {number} elements
 * @property {number} dst_bits
 * @property {(operands: Operands, element: number) => Route} route
 * @property {(operands: Operands) =>
 *     {profile: string, policy: import('./model.js').Policy, seed: bigint}} rounding
 * @property {(operands: Operands) => bigint} run
 */

const PLACES = [['low half', 'high half'], ['byte 0', 'byte 1', 'byte 2', 'byte 3']];
const SOURCES = [['none', 'src0'], ['none', 'src0', 'src1', 'both']];
const CASTS = ['CAST_RINT', 'CAST_ROUND', 'CAST_FLOOR', 'CAST_CEIL', 'CAST_TRUNC'];

/**
 * @param {string} name
 * @param {number} bits
 * @param {string[][]} names The choices of a selector of one bit, of two, and so on.
 * @returns {Operand}
 */
function selector(name, bits, names) {
    const choices = names[bits - 1] ?? Array.from({length: 1 << bits}, (_, i) => `${name} ${i}`);
    return {name, bits, choices};
}

/** @type {(row: import('./model.js').Cdna3Row) => Instruction} */
function cdna3Instruction(row) {
    const src = formatWithId(row.source), dst = formatWithId(row.destination);
    /** @type {(name: string, bits: number, example?: string) => Operand} */
    const source = (name, bits, example) => bits === src.bits
        ? {name, bits, is_number: true, example} : {name, bits, example: '0x7F01C840'};
    return {
        name: `cdna3.${row.name}`, src, dst, elements: row.elements, dst_bits: row.dst,
        operands: [
            source('src0', row.src0),
            row.rounding === STOCHASTIC
                ? {name: 'src1', label: 'src1 (random)', bits: row.src1, example: '0xC0000000'}
                : source('src1', row.src1, '-2.5'),
            {name: 'old', bits: row.old, example: '0xAABBCCDD'},
            selector('sel', row.sel, PLACES),
            selector('abs', row.abs, SOURCES),
            selector('neg', row.neg, SOURCES),
            selector('ovfl', row.ovfl, [['NaN', 'saturate']]),
        ].filter(operand => operand.bits),
        route: (operands, element) => routeCdna3(row.id, operands, element),
        rounding: ({ovfl = 0n, src1 = 0n}) => ({
            profile: ovfl ? 'cdna3-ovfl' : 'cdna3',
            policy: {...DEFAULT_POLICY, round: row.rounding,
                saturate_overflow: Number(ovfl), saturate_inf: Number(ovfl)},
            seed: src1,
        }),
        run: operands => runCdna3(row.id, operands),
    };
}

/** @type {(row: import('./model.js').AscendRow) => Instruction} */
function ascendInstruction(row) {
    const src = formatWithId(row.source), dst = formatWithId(row.destination);
    const example = src.bits > dst.bits ? '0x40E0BF403FC03F00C0203F80' : '0xFEDCBA9876543210';
    return {
        name: `ascend.${row.name}`, src, dst, elements: row.elements, dst_bits: 8 * ASCEND_BYTES,
        operands: [
            {name: 'src', bits: 8 * ASCEND_BYTES, example},
            {name: 'mask', bits: ASCEND_BYTES, absent: BigInt.asUintN(ASCEND_BYTES, -1n)},
            selector('part', row.part, PLACES),
            {name: 'round', bits: row.round, choices: CASTS},
        ].filter(operand => operand.bits),
        route: (operands, element) => routeAscend(row.id, operands, element),
        rounding: ({round = 0n}) => ({
            profile: 'ascend',
            policy: {...DEFAULT_POLICY, round: ascendRounding(Number(round))},
            seed: 0n,
        }),
        run: operands => runAscend(row.id, operands),
    };
}

export const INSTRUCTIONS =
    [...CDNA3_OPS.map(cdna3Instruction), ...ASCEND_OPS.map(ascendInstruction)];

/**
 * An element's code after CDNA3's source modifiers, which act on its sign bit.
 * @param {import('./model.js').Format} format
 * @param {bigint} code
 * @param {Operands} operands
 * @param {number} element
 */
export function modified({sign}, code, {abs = 0n, neg = 0n}, element) {
    return code & ~(bitsAt(abs, element, 1) * sign) ^ bitsAt(neg, element, 1) * sign;
}

/**
 * @param {Route} route
 * @param {Operands} operands
 */
export function isEnabled({gate}, {mask}) {
    return gate === undefined || bitsAt(mask, gate, 1) === 1n;
}
