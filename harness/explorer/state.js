// The page's whole state is the parameters in its URL, which hold what was typed, right or wrong.
// This file reads a case from them, and works out the next parameters when one is changed.
import {INSTRUCTIONS, namesWithRole} from './instructions.js';
import {
    InputError, PROFILES, STOCHASTIC, defaultPolicy, execute, formatNamed, profileNamed,
    profilePolicy, refuse, routeOf, trace, unlessWrong,
} from './model.js';
import {bitsAt, hex, parseBits, parseCode, valueText} from './numbers.js';
import {OPTIONS} from './options.js';

/**
 * @typedef {import('./instructions.js').Instruction} Instruction
 * @typedef {import('./model.js').Format} Format
 * @typedef {{name: string, src: Format, dst: Format, instruction?: Instruction}} Op
 *
 * @typedef {object} Execution An instruction's operands and results.
 * @property {Instruction} instruction
 * @property {import('./model.js').Operands} operands
 * @property {number} element The one that the page follows.
 * @property {import('./model.js').Route} route That element's.
 * @property {import('./model.js').Route[]} routes
 * @property {import('./model.js').Operands} results
 *
 * @typedef {object} Case
 * @property {bigint} x As given, before an instruction's modifiers.
 * @property {import('./model.js').Trace} trace
 * @property {string} profile
 * @property {string[]} notes
 * @property {Execution} [execution]
 */

export const FIRST_OP = 'f32_to_e4m3fnuz', FIRST_X = '1.3';

/**
 * @param {string} name
 * @returns {Op}
 */
export function opNamed(name) {
    const instruction = INSTRUCTIONS.find(i => i.name === name);
    if (instruction)
        return {name, src: instruction.src, dst: instruction.dst, instruction};
    const pair = /^([\w-]+?)_to_([\w-]+)$/.exec(name) ??
        refuse('op', name, ['SRC_to_DST', ...INSTRUCTIONS.map(i => i.name)]);
    return {name, src: formatNamed(pair[1]), dst: formatNamed(pair[2])};
}

/** @param {Op} op */
function parameterNames({instruction}) {
    const own = instruction ? ['element', ...instruction.operands.map(o => o.name)]
                            : ['profile', 'seed', 'block', ...OPTIONS.map(o => o.name)];
    return ['op', 'x', ...own];
}

/** The names that some op takes. */
export const PARAMETERS =
    new Set([FIRST_OP, ...INSTRUCTIONS.map(i => i.name)].map(opNamed).flatMap(parameterNames));

/**
 * @param {string} name A profile's name, or '' for the defaults.
 * @param {Op} op
 */
function basePolicy(name, {src, dst}) {
    if (!name)
        return defaultPolicy(dst);
    const profile = profileNamed(name), policy = profilePolicy(profile, src, dst);
    const pair = `${src.name} to ${dst.name}`;
    if (!policy)
        throw new InputError(`profile ${name} converts ${profile.pairs}, not ${pair}`);
    return policy;
}

/**
 * @param {Op} op
 * @param {URLSearchParams} params
 * @returns {Case}
 */
function readPair(op, params) {
    /** @type {string[]} */
    const notes = [];
    const profile = params.get('profile')?.toLowerCase() ?? '';
    const policy = {...basePolicy(profile, op)};
    for (const option of OPTIONS.filter(o => params.has(o.name)))
        Object.assign(policy, option.parse(params.get(option.name) ?? ''));
    const x = parseCode('x', params.get('x') ?? FIRST_X, op.src, notes);
    const seed = policy.round === STOCHASTIC ? parseBits('seed', params.get('seed') ?? '0', 32) : 0n;
    return {x, trace: trace({...op, x, seed, policy}), profile, notes};
}

/**
 * @param {string} name
 * @param {string} text
 * @param {number} count
 */
function parseIndex(name, text, count) {
    const index = parseBits(name, text, 32);
    if (index >= count)
        throw new InputError(`${name}: ${text} is not in the range 0 to ${count - 1}`);
    return index;
}

/**
 * @param {Instruction} instruction
 * @param {URLSearchParams} params
 * @param {string[]} notes
 */
function readOperands(instruction, params, notes) {
    /** @type {import('./model.js').Operands} */
    const operands = {};
    for (const {name, bits, choices, is_number, role, absent = 0n} of instruction.operands) {
        const text = params.get(name);
        if (text === null)
            operands[name] = absent;
        else if (choices)
            operands[name] = parseIndex(name, text, choices.length);
        else if (role === 'scale' && bits === 32)
            operands[name] = parseCode(name, text, formatNamed('f32'), notes);
        else
            operands[name] = is_number ? parseCode(name, text, instruction.src, notes)
                                       : parseBits(name, text, bits);
    }
    return operands;
}

/**
 * @param {Instruction} instruction
 * @param {URLSearchParams} params
 * @returns {Case}
 */
function readInstruction(instruction, params) {
    /** @type {string[]} */
    const notes = [];
    const {src, dst, lanes, unit} = instruction;
    const operands = readOperands(instruction, params, notes);
    const element = Number(parseIndex('element', params.get('element') ?? '0', lanes));
    const {operand, from} = routeOf(instruction, operands, element);

    // `x` takes the place of the followed element in its operand.
    const typed = params.get('x'), held = bitsAt(operands[operand], from, src.bits);
    const x = typed === null ? held : parseCode('x', typed, src, notes);
    operands[operand] ^= (held ^ x) << BigInt(from);

    const {results, routes, policy, amended} = execute(instruction, operands, element);
    const route = routes[element], modifiers = namesWithRole(instruction, 'modifier');
    const execution = {instruction, operands, element, route, routes, results};
    if (!instruction.converts) { // the views that are left need only the formats
        const formats = /** @type {import('./model.js').Trace} */ ({src, dst});
        return {x, trace: formats, profile: '', notes, execution};
    }
    if (route.x !== x)
        notes.push(`${modifiers.join(' and ')} make it ${valueText(src, route.x)}`);
    // Of the profiles that are named after the unit, the one that saturates as this element does.
    const profile = PROFILES.find(p => p.name.startsWith(unit) &&
        profilePolicy(p, src, dst)?.saturate_overflow === policy.saturate_overflow)?.name ?? '';
    const plain = trace({src, dst, x: route.x, seed: route.seed, policy});
    return {x, trace: {...plain, ...amended}, profile, notes, execution};
}

/**
 * @param {Op} op
 * @param {URLSearchParams} params
 */
export function readCase(op, params) {
    const known = parameterNames(op);
    for (const name of params.keys()) {
        if (!known.includes(name))
            refuse('parameter', name, known);
        if (params.getAll(name).length > 1)
            throw new InputError(`${name} is given more than once`);
    }
    return op.instruction ? readInstruction(op.instruction, params) : readPair(op, params);
}

/** @param {Case} shown */
export function resultOf({trace: t, execution}) {
    return execution
        ? bitsAt(execution.results[execution.route.result], execution.route.to, t.dst.bits) : t.y;
}

/**
 * The case of those parameters that are right, so that a wrong one does not hold up other edits.
 * @param {Op} op
 * @param {URLSearchParams} params
 */
export function readableCase(op, params) {
    const read = (/** @type {string[][]} */ entries) =>
        unlessWrong(() => readCase(op, new URLSearchParams(entries)));
    return read([...params]) ?? read([...params].filter(entry => read([entry])));
}

/**
 * Whether one instruction's text for an operand means the same to another.
 * @param {Op} from
 * @param {Op} to
 * @param {import('./instructions.js').Operand} operand One of `to`.
 */
function isShared(from, to, {name, bits, role, is_number}) {
    const other = from.instruction?.operands.find(o => o.name === name);
    return other?.bits === bits && other.role === role && other.is_number === is_number &&
        (!is_number || from.src.id === to.src.id);
}

/**
 * The parameters after a change of op. The number stays, and so do options and operands that both have.
 * @param {URLSearchParams} params
 * @param {Op} from
 * @param {Op} to
 */
export function withOp(params, from, to) {
    const next = new URLSearchParams(from.instruction || to.instruction ? '' : params);
    next.set('op', to.name);
    const kept = (to.instruction?.operands ?? []).filter(operand => isShared(from, to, operand));
    const shown = readableCase(from, params);
    const isInKept = kept.some(({name}) => name === shown?.execution?.route.operand);

    let x = params.get('x') ?? FIRST_X;
    if (shown && (/^0x/i.test(x) || (from.instruction && !params.has('x'))))
        x = from.src.id === to.src.id ? hex(shown.x, from.src.bits)
                                : valueText(from.src, shown.x, Infinity);
    if (params.has('x') || !isInKept)
        next.set('x', x);
    for (const operand of to.instruction?.operands ?? []) {
        const text = kept.includes(operand) ? params.get(operand.name) : operand.example;
        if (typeof text === 'string')
            next.set(operand.name, text);
    }
    const element = shown?.execution?.element;
    if (isInKept && element && element < (to.instruction?.lanes ?? 0))
        next.set('element', String(element));
    return next;
}

/**
 * An option that is emptied, or set to what it would be anyway, is left to the profile again.
 * @param {URLSearchParams} params
 * @param {Op} op
 * @param {string} name
 * @param {string} text
 */
function isUnset(params, op, name, text) {
    const option = op.instruction ? undefined : OPTIONS.find(o => o.name === name);
    if (!option)
        return name === 'profile' && !text;
    const base = unlessWrong(() => basePolicy(params.get('profile') ?? '', op));
    return !text || text === option.print(base ?? defaultPolicy(op.dst));
}

/**
 * The parameters after one is changed. Any that the op does not take are dropped.
 * @param {URLSearchParams} params
 * @param {Op} op
 * @param {string} name
 * @param {string} text
 */
export function withParameter(params, op, name, text) {
    const next = new Map([['op', op.name], ...[...params].filter(([key]) => key !== 'op')]);
    const execution = params.has('x') && readableCase(op, params)?.execution;
    if (execution) {
        // If `x` is about to mean other bits, its value first moves into the operand.
        const {instruction, route, operands} = execution;
        const selects = op.src.bits < op.dst.bits ? namesWithRole(instruction, 'select') : [];
        if ([route.operand, 'element', ...selects].includes(name)) {
            next.set(route.operand, hex(operands[route.operand], 32));
            next.delete('x');
        }
    }
    if (isUnset(params, op, name, text))
        next.delete(name);
    else
        next.set(name, text);
    const known = parameterNames(op);
    return new URLSearchParams([...next].filter(([key]) => known.includes(key)));
}
