// The C model, through glue.c. Members keep the names that they have in cvt.h.
import {byId} from './dom.js';

/**
 * @typedef {{id: number, name: string, exponent_bits: number, mantissa_bits: number, pad: number,
 *     bits: number, is_integer: boolean, is_nosub: boolean, sign: bigint, largest: bigint,
 *     lowest: bigint, least_normal: bigint}} Format
 * @typedef {{member: string, name: string, kind: number, first: number, most: number,
 *     words: string}} OptionRow
 * @typedef {{id: number, name: string, description: string, pairs: string}} Profile
 * @typedef {{negative: boolean, significand: bigint, exponent: number}} Exact
 *     The magnitude is significand * 2^exponent.
 * @typedef {Record<string, any>} Policy A number for each option's member, and `nan_code`.
 * @typedef {{src: Format, dst: Format, x: bigint, seed: bigint, policy: Policy}} Conversion
 * @typedef {{sign: boolean, is_inf: boolean, is_nan: boolean, power: number, exponent: number,
 *     significand: bigint, point: number, below_normal: number, shift: number, kept: bigint,
 *     rest: bigint, guard: boolean, sticky: boolean, random_bits: number, random: bigint,
 *     truncated: bigint, magnitude: bigint, round_up: boolean, tiny: boolean, flushed: boolean,
 *     under_range: boolean, overflow: boolean, has_inner: boolean, y: bigint, flags: number}} Stages
 * @typedef {{exact: Exact, inner: Exact, tie: Exact, outer: Exact, fraction: number,
 *     chances: bigint}} Surroundings
 *     `inner` is the neighbour nearer zero, and `fraction` the part of a step beyond it.
 * @typedef {Conversion & Stages & Surroundings} Trace
 * @typedef {Record<string, bigint>} Operands
 * @typedef {{id: number, name: string, source: number, destination: number,
 *     elements: number}} OpRow
 *     The formats are ids. The two units add the bits of each field, or 0.
 * @typedef {OpRow & {rounding: number, src0: number, src1: number, old: number, sel: number,
 *     abs: number, neg: number, ovfl: number, dst: number}} Cdna3Row
 * @typedef {OpRow & {part: number, round: number}} AscendRow
 * @typedef {object} Route
 * @property {string} operand
 * @property {number} from The element's lowest bit in that operand.
 * @property {number} to The result's lowest bit in `dst`.
 * @property {number} [gate] The mask bit that enables it.
 */

/** Something wrong with what was typed or linked to. Its message is for the user. */
export class InputError extends Error {}

// In the order of cvt.h's enumerations.
export const ROUNDINGS = ['rne', 'rna', 'rtz', 'rup', 'rdn', 'rto', 'sr'];
const KINDS = ['zero', 'subnormal', 'normal', 'infinite', 'quiet NaN', 'signalling NaN'];
const FLAGS = {inexact: 0x01, underflow: 0x02, overflow: 0x04, invalid: 0x10};

export const STOCHASTIC = ROUNDINGS.indexOf('sr');
export const ASCEND_BYTES = 256;

/** @type {any} What the current call has answered so far. */
let answer = {};

/** @param {(...values: any[]) => unknown} decode */
function receiver(decode) {
    return (/** @type {number} */ name, /** @type {any[]} */ ...values) => {
        answer[textAt(name)] = decode(...values);
    };
}

const binary = Uint8Array.from(atob(byId('model').textContent ?? ''), c => c.charCodeAt(0));
const {instance} = await WebAssembly.instantiate(binary, {
    env: {
        put_flag: receiver(Boolean),
        put_number: receiver(Number),
        put_bits: receiver(bits => BigInt.asUintN(64, bits)),
        put_text: receiver(textAt),
        put_exact: receiver((negative, significand, exponent) =>
            ({negative: Boolean(negative), significand, exponent})),
    },
});
const glue = /** @type {any} */ (instance.exports);
const memory = new Uint8Array(glue.memory.buffer);

/** @param {number} address */
function textAt(address) {
    return String.fromCharCode(...memory.subarray(address, memory.indexOf(0, address)));
}

/**
 * Calls a function of glue.c and returns its answer, or throws what its status says.
 * @param {string} name
 * @param {(number | bigint)[]} values
 */
function ask(name, ...values) {
    answer = {};
    const status = glue[name](...values);
    if (status)
        throw new InputError(textAt(glue.cvt_status_text(status)));
    return answer;
}

/** @param {(id: number) => boolean} describe False past the last row. */
function readTable(describe) {
    const rows = [];
    for (answer = {}; describe(rows.length); answer = {})
        rows.push({id: rows.length, ...answer});
    return rows;
}

/** @type {Format[]} */
export const FORMATS = readTable(glue.describe_listed_format);
/** @type {OptionRow[]} */
export const OPTION_ROWS = readTable(glue.describe_option);
/** @type {Profile[]} */
export const PROFILES = readTable(glue.describe_profile);
/** @type {Cdna3Row[]} */
export const CDNA3_OPS = readTable(glue.describe_cdna3);
/** @type {AscendRow[]} */
export const ASCEND_OPS = readTable(glue.describe_ascend);

/** @type {(id: number) => Format} */
export const formatWithId = id => ask('describe_format', id);

/** @type {(dst: Format) => Policy} */
export const defaultPolicy = dst => ask('describe_default_policy', dst.id);

export const DEFAULT_POLICY = defaultPolicy(FORMATS[0]);

/**
 * @param {string} name Any of a format's names.
 * @returns {Format}
 */
export function formatNamed(name) {
    const ROOM = 64, NO_SUCH_FORMAT = 1;
    answer = {};
    const fits = /^[!-~]*$/.test(name) && name.length < ROOM;
    memory.set(new TextEncoder().encode(`${fits ? name : ''}\0`), glue.typed_name.value);
    const status = glue.describe_typed_format();
    if (status === NO_SUCH_FORMAT)
        refuse('format', name, [...FORMATS.map(f => f.name), 'or one such as e6m5b20fn or i8']);
    if (status)
        throw new InputError(`${name} is no format: ${textAt(glue.cvt_status_text(status))}`);
    return answer;
}

/** @param {string} name */
export function profileNamed(name) {
    const profile = PROFILES.find(p => p.name === name.toLowerCase());
    return profile ?? refuse('profile', name, PROFILES.map(p => p.name));
}

/**
 * @param {string} what
 * @param {string} text
 * @param {string[]} choices
 * @returns {never}
 */
export function refuse(what, text, choices) {
    throw new InputError(`unknown ${what} “${text}”; use one of ${choices.join(', ')}`);
}

/**
 * @param {Profile} profile
 * @param {Format} src
 * @param {Format} dst
 * @returns {Policy | null} Null if the profile does not list the pair.
 */
export function profilePolicy(profile, src, dst) {
    answer = {};
    return glue.profile_policy(profile.id, src.id, dst.id) ? null : answer;
}

/**
 * @param {Format} format
 * @param {bigint} code
 * @returns {{kind: string, exact: Exact}}
 */
export function classify(format, code) {
    const {kind, exact} = ask('classify', format.id, code);
    return {kind: KINDS[kind], exact};
}

/**
 * @param {Format} format
 * @param {bigint} code
 * @returns {{start: Exact, end: Exact}}
 */
export function stepFrom(format, code) {
    return ask('step_from', format.id, code);
}

/**
 * @param {Conversion} conversion
 * @returns {Trace}
 */
export function trace({src, x, dst, seed, policy}) {
    new Int32Array(memory.buffer, glue.option_values.value, OPTION_ROWS.length)
        .set(OPTION_ROWS.map(({member}) => policy[member]));
    const stages = ask('trace', src.id, x, dst.id, Number(seed), policy.nan_code);
    return {src, x, dst, seed, policy, ...stages};
}

/**
 * A conversion to nearest-even, with the default options.
 * @param {Format} src
 * @param {bigint} x
 * @param {Format} dst
 */
export function convert(src, x, dst) {
    return trace({src, x, dst, seed: 0n, policy: DEFAULT_POLICY}).y;
}

/** @param {number} flags */
export function flagNames(flags) {
    return Object.entries(FLAGS).filter(([, bit]) => flags & bit).map(([name]) => name);
}

/** @type {(op: number, operands: Operands, element: number) => Route} */
export const routeCdna3 = (op, {sel = 0n}, element) => ask('route_cdna3', op, Number(sel), element);

/** @type {(op: number, operands: Operands, element: number) => Route} */
export const routeAscend = (op, {part = 0n}, element) =>
    ask('route_ascend', op, Number(part), element);

/**
 * @param {number} op
 * @param {Operands} operands
 * @returns {bigint}
 */
export function runCdna3(op, operands) {
    const order = ['src0', 'src1', 'old', 'sel', 'abs', 'neg', 'ovfl'];
    return ask('cdna3', op, ...order.map(name => Number(operands[name] ?? 0))).dst;
}

/**
 * @param {number} op
 * @param {Operands} operands
 */
export function runAscend(op, {src, mask, part = 0n, round = 0n}) {
    /** @type {(name: string, count: number) => Uint8Array} */
    const array = (name, count) => new Uint8Array(memory.buffer, glue[name].value, count);
    /** @type {(bytes: Uint8Array, value: bigint) => void} */
    const store = (bytes, value) =>
        bytes.forEach((_, i) => bytes[i] = Number(value >> BigInt(8 * i) & 0xFFn));

    store(array('ascend_src', ASCEND_BYTES), src);
    store(array('ascend_mask', ASCEND_BYTES / 8), mask);
    ask('ascend', op, Number(part), Number(round));
    return array('ascend_dst', ASCEND_BYTES)
        .reduceRight((dst, byte) => dst << 8n | BigInt(byte), 0n);
}

/**
 * @param {number} cast One of Ascend's cast modes.
 * @returns {number} An index of ROUNDINGS.
 */
export function ascendRounding(cast) {
    return glue.cvt_ascend_rounding(cast);
}
