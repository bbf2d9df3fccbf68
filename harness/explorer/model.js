// The C model, through glue.c. Members keep the names that they have in cvt.h.
import {byId} from './dom.js';

/**
 * @typedef {{id: number, name: string, exponent_bits: number, mantissa_bits: number, pad: number,
 *     bits: number, is_integer: boolean, is_nosub: boolean, sign: bigint, largest: bigint,
 *     infinity: bigint, lowest: bigint, least_normal: bigint, top_magnitude: bigint,
 *     is_tapered: boolean}} Format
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
 *     under_range: boolean, overflow: boolean, has_inner: boolean, y: bigint, flags: number,
 *     is_odd: boolean, rounding_rule?: string, packing_rule?: string}} Stages
 *     A rule is an instruction's own, where it departs from its policy.
 * @typedef {{exact: Exact, inner: Exact, tie: Exact, outer: Exact, fraction: number,
 *     chances: bigint}} Surroundings
 *     `inner` is the neighbour nearer zero, and `fraction` the part of a step beyond it.
 * @typedef {Conversion & Stages & Surroundings} Trace
 * @typedef {Record<string, bigint>} Operands
 * @typedef {{name: string, bits: number, bytes: number, is_result: boolean, role: string,
 *     values: number, address: number}} FieldRow
 * @typedef {{id: number, name: string, unit: string, source: number, destination: number,
 *     lanes: number, converts: boolean, fields: FieldRow[],
 *     assumptions: {name: string, mismatches: string}[]}} OpRow
 *     The formats are ids.
 * @typedef {object} Route
 * @property {string} operand
 * @property {number} from The element's lowest bit in that operand.
 * @property {string} result
 * @property {number} to The converted element's lowest bit in that result.
 * @property {boolean} masked_off
 * @property {number} mask_bit
 * @property {bigint} x As it enters the rounding core.
 * @property {bigint} seed
 * @property {number} rests_on The unit's assumptions, a bit each.
 */

/** Something wrong with what was typed or linked to. Its message is for the user. */
export class InputError extends Error {}

/**
 * @template T
 * @param {() => T} read
 * @param {(message: string) => void} [onWrong]
 */
export function unlessWrong(read, onWrong) {
    try {
        return read();
    } catch (error) {
        if (!(error instanceof InputError))
            throw error;
        onWrong?.(error.message);
        return undefined;
    }
}

// In the order of the enumerations in cvt.h and unit.h.
const ROLES = ['op', 'value', 'seed', 'kept', 'mask', 'mode', 'select', 'modifier', 'scale',
    'tensor', 'result', 'side'];
export const ROUNDINGS = ['rne', 'rna', 'rtz', 'rup', 'rdn', 'rto', 'sr'];
const KINDS = ['zero', 'subnormal', 'normal', 'infinite', 'quiet NaN', 'signalling NaN'];
const FLAGS = {inexact: 0x01, underflow: 0x02, overflow: 0x04, invalid: 0x10};

export const STOCHASTIC = ROUNDINGS.indexOf('sr');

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
/** @type {OpRow[]} */
export const OP_ROWS = readTable(glue.describe_instruction).map(row => ({
    ...row,
    fields: readTable(f => glue.describe_field(row.id, f))
        .map(field => ({...field, role: ROLES[field.role]})),
    assumptions: readTable(a => glue.describe_assumption(row.id, a)),
}));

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

/** @type {(format: Format, magnitude: bigint) => bigint} */
export const codeOfMagnitude = (format, magnitude) =>
    ask('code_of_magnitude', format.id, magnitude).code;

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

/** @param {FieldRow} field */
const cellOf = ({address, bytes}) => memory.subarray(address, address + bytes);

/**
 * @param {FieldRow[]} fields
 * @param {Operands} operands
 */
function writeCells(fields, operands) {
    for (const field of fields) {
        const value = operands[field.name] ?? 0n;
        cellOf(field).forEach((_, i, cell) => cell[i] = Number(value >> BigInt(8 * i) & 0xFFn));
    }
}

/**
 * Follows one element of an instruction, without running that.
 * @param {OpRow} row
 * @param {Operands} operands
 * @param {number} element
 * @returns {Route}
 */
export function routeOf({id, fields}, operands, element) {
    writeCells(fields, operands);
    return ask('describe_lane', id, element);
}

/**
 * Runs an instruction, and follows each of its elements.
 * @param {OpRow} row
 * @param {Operands} operands
 * @param {number} element The one whose policy is wanted.
 * @returns {{results: Operands, routes: Route[], policy: Policy, amended: Partial<Stages>}}
 */
export function execute({id, lanes, fields}, operands, element) {
    writeCells(fields, operands);
    ask('execute', id);
    const results = fields.filter(f => f.is_result && f.bits).map(field =>
        [field.name, cellOf(field).reduceRight((value, byte) => value << 8n | BigInt(byte), 0n)]);
    return {
        results: Object.fromEntries(results),
        routes: Array.from({length: lanes}, (_, k) => ask('describe_lane', id, k)),
        policy: ask('describe_lane_policy', id, element),
        amended: ask('describe_own_rule', id, element),
    };
}

/**
 * Quantises f32 values into one MX block, and back.
 * @param {bigint[]} codes At most 128.
 * @param {Format} element
 * @param {number} rule
 * @returns {{scale: number, least: bigint, most: bigint, back: bigint[]}} All but the scale are f32.
 */
export function throughBlock(codes, element, rule) {
    const values = new Uint32Array(memory.buffer, glue.block_values.value, codes.length);
    values.set(codes.map(Number));
    return {...ask('through_block', element.id, rule, codes.length), back: [...values].map(BigInt)};
}
