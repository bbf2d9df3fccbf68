// The vendor instructions: their operands, and the route of each element through the registers.
// A route only says where to look. The register shown is the one that the model computes.
import {
    ASCEND_BYTES, STOCHASTIC, ascendRounding, formatNamed, runAscend, runCdna3,
} from './model.js';
import {bitsAt} from './numbers.js';

/**
 * @typedef {import('./model.js').Operands} Operands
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
 * @typedef {object} Route
 * @property {string} operand
 * @property {number} from The element's lowest bit in that operand.
 * @property {number} to The result's lowest bit in `dst`.
 * @property {number} [gate] The mask bit that enables it.
 *
 * @typedef {object} Instruction
 * @property {string} name
 * @property {import('./model.js').Format} src
 * @property {import('./model.js').Format} dst
 * @property {Operand[]} operands
 * @property {number} elements
 * @property {number} dst_bits
 * @property {(operands: Operands, element: number) => Route} route
 * @property {(operands: Operands) => {profile: string, round: number, seed: bigint}} rounding
 * @property {(operands: Operands) => bigint} run
 */

const F32 = formatNamed('f32'), BF16 = formatNamed('bf16');
const BYTES = ['byte 0', 'byte 1', 'byte 2', 'byte 3'];
const CASTS = ['CAST_RINT', 'CAST_ROUND', 'CAST_FLOOR', 'CAST_CEIL', 'CAST_TRUNC'];

/** @type {(name: string, choices: string[]) => Operand} */
const selector = (name, choices) => ({name, choices, bits: Math.ceil(Math.log2(choices.length))});

/** @param {boolean} packed */
const cdna3Sel = packed => selector('sel', packed ? ['low half', 'high half'] : BYTES);

/** @type {(op: number, name: string, format: string, packed: boolean) => Instruction} */
function cdna3Narrowing(op, name, format, packed) {
    const sources = packed ? ['none', 'src0', 'src1', 'both'] : ['none', 'src0'];
    return {
        name: `cdna3.${name}`, src: F32, dst: formatNamed(format),
        elements: packed ? 2 : 1, dst_bits: 32,
        operands: [
            {name: 'src0', bits: 32, is_number: true},
            packed ? {name: 'src1', bits: 32, is_number: true, example: '-2.5'}
                   : {name: 'src1', label: 'src1 (random)', bits: 32, example: '0xC0000000'},
            {name: 'old', bits: 32, example: '0xAABBCCDD'},
            cdna3Sel(packed),
            selector('abs', sources),
            selector('neg', sources),
            selector('ovfl', ['NaN', 'saturate']),
        ],
        route: ({sel}, i) =>
            ({operand: `src${i}`, from: 0, to: Number(sel) * (packed ? 16 : 8) + 8 * i}),
        rounding: ({ovfl, src1}) =>
            ({profile: ovfl ? 'cdna3-ovfl' : 'cdna3', round: packed ? 0 : STOCHASTIC, seed: src1}),
        run: operands => runCdna3(op, operands),
    };
}

/** @type {(op: number, name: string, format: string, packed: boolean) => Instruction} */
function cdna3Widening(op, name, format, packed) {
    const elements = packed ? 2 : 1;
    return {
        name: `cdna3.${name}`, src: formatNamed(format), dst: F32,
        elements, dst_bits: 32 * elements,
        operands: [{name: 'src0', bits: 32, example: '0x7F01C840'}, cdna3Sel(packed)],
        route: ({sel}, i) =>
            ({operand: 'src0', from: 8 * (Number(sel) * elements + i), to: 32 * i}),
        rounding: () => ({profile: 'cdna3', round: 0, seed: 0n}),
        run: operands => runCdna3(op, operands),
    };
}

/** @type {(op: number, format: string, narrows: boolean) => Instruction} */
function ascendCast(op, format, narrows) {
    const [src, dst] = narrows ? [BF16, formatNamed(format)] : [formatNamed(format), BF16];
    const example = narrows ? '0x40E0BF403FC03F00C0203F80' : '0xFEDCBA9876543210';
    return {
        name: `ascend.${src.name}_to_${dst.name}`, src, dst,
        elements: ASCEND_BYTES / 2, dst_bits: 8 * ASCEND_BYTES,
        operands: [
            {name: 'src', bits: 8 * ASCEND_BYTES, example},
            {name: 'mask', bits: ASCEND_BYTES, absent: BigInt.asUintN(ASCEND_BYTES, -1n)},
            selector('part', BYTES),
            ...(narrows ? [selector('round', CASTS)] : []),
        ],
        route({part}, i) {
            const group = 4 * (i >> 1), byte = group + Number(part);
            const wide = 16 * i, narrow = 8 * byte + 4 * (i & 1);
            return narrows ? {operand: 'src', from: wide, to: narrow, gate: group}
                           : {operand: 'src', from: narrow, to: wide, gate: byte};
        },
        rounding: ({round = 0n}) =>
            ({profile: 'ascend', round: ascendRounding(Number(round)), seed: 0n}),
        run: operands => runAscend(op, operands),
    };
}

// The numbers are those of cvt_cdna3_op and cvt_ascend_op.
export const INSTRUCTIONS = [
    cdna3Narrowing(0, 'v_cvt_pk_fp8_f32', 'e4m3fnuz', true),
    cdna3Narrowing(1, 'v_cvt_pk_bf8_f32', 'e5m2fnuz', true),
    cdna3Narrowing(2, 'v_cvt_sr_fp8_f32', 'e4m3fnuz', false),
    cdna3Narrowing(3, 'v_cvt_sr_bf8_f32', 'e5m2fnuz', false),
    cdna3Widening(4, 'v_cvt_f32_fp8', 'e4m3fnuz', false),
    cdna3Widening(5, 'v_cvt_f32_bf8', 'e5m2fnuz', false),
    cdna3Widening(6, 'v_cvt_pk_f32_fp8', 'e4m3fnuz', true),
    cdna3Widening(7, 'v_cvt_pk_f32_bf8', 'e5m2fnuz', true),
    ascendCast(0, 'e1m2', true),
    ascendCast(1, 'e2m1', true),
    ascendCast(2, 'e1m2', false),
    ascendCast(3, 'e2m1', false),
];

/**
 * An element's code after CDNA3's source modifiers, which act on its sign bit.
 * @param {bigint} code
 * @param {Operands} operands
 * @param {number} element
 */
export function modified(code, {abs = 0n, neg = 0n}, element) {
    return code & ~(bitsAt(abs, element, 1) * F32.sign) ^ bitsAt(neg, element, 1) * F32.sign;
}

/**
 * @param {Route} route
 * @param {Operands} operands
 */
export function isEnabled({gate}, {mask}) {
    return gate === undefined || bitsAt(mask, gate, 1) === 1n;
}
