// The menus and text fields. They are rebuilt only when the op needs others, so that typing in
// one is never interrupted.
import {byId, fill, make} from './dom.js';
import {INSTRUCTIONS} from './instructions.js';
import {FORMATS, PROFILES, defaultPolicy} from './model.js';
import {hex} from './numbers.js';
import {OPTIONS, OPTION_LABELS, ROUNDING_NAMES} from './options.js';

/**
 * @typedef {import('./state.js').Case} Case
 * @typedef {object} Field
 * @property {string} name The parameter, and the control's name.
 * @property {string} label
 * @property {string} value What it shows while the URL does not set it.
 * @property {string[][]} [choices] A value and a label each. Without them it is typed.
 * @property {boolean} [folded] It lies under "More options".
 * @property {boolean} [random] It has a button that draws random bits.
 * @property {boolean} [wide]
 */

/** @param {{name: string}[]} rows */
const namesOf = rows => rows.map(({name}) => [name, name]);

const OTHER_FORMATS = ['binary8p4se', 'binary8p3se', 'ue4m3fn', 'i8', 'u8', 'i32', 'u32'];

/** @param {import('./model.js').Format} current It may have been typed. */
function formatMenu(current) {
    const names = new Set([...FORMATS.map(f => f.name), ...OTHER_FORMATS, current.name]);
    return [...names].map(name => [name, name]);
}

/**
 * @param {import('./state.js').Op} op
 * @param {URLSearchParams} params
 * @param {Case} [shown]
 * @returns {Field[]}
 */
function pairFields(op, params, shown) {
    const stochastic = params.get('round') === 'sr', name = params.get('op') ?? op.name;
    const [round, ...others] = OPTIONS.map(({name, choices, print}) => ({
        name,
        label: OPTION_LABELS[name] ?? name,
        value: print(shown?.trace.policy ?? defaultPolicy(op.dst)),
        choices: choices?.map(c => [c, name === 'round' ? `${c}: ${ROUNDING_NAMES[c]}` : c]),
    }));
    return [
        {name: 'from', label: 'From', value: op.src.name, choices: formatMenu(op.src)},
        {name: 'to', label: 'To', value: op.dst.name, choices: formatMenu(op.dst)},
        round,
        {name: 'profile', label: 'Profile', value: '',
            choices: [['', 'none'], ...namesOf(PROFILES)]},
        ...(stochastic ? [{name: 'seed', label: 'Seed', value: hex(0n, 32), random: true}] : []),
        {name: 'pair', label: 'Any pair, by name', value: name, folded: true},
        ...others.map(field => ({...field, folded: true})),
    ];
}

/**
 * @param {import('./instructions.js').Instruction} instruction
 * @param {Case} [shown]
 * @returns {Field[]}
 */
function operandFields(instruction, shown) {
    const fields = instruction.operands.map(operand => {
        const {name, label = name, bits, choices, role, absent = 0n} = operand;
        const value = shown?.execution?.operands[name] ?? absent;
        return {
            name, label,
            value: choices ? String(value) : hex(value, 32),
            choices: choices?.map((choice, i) => [String(i), `${i}: ${choice}`]),
            random: role === 'seed',
            wide: bits > 32,
        };
    });
    const elements = Array.from({length: instruction.lanes}, (_, i) => [String(i), String(i)]);
    const follow = {name: 'element', label: 'Element', value: '0', choices: elements};
    return elements.length > 1 ? [...fields, follow] : fields;
}

/** @type {(name: string) => string} The result's flags have the option's name for their id. */
const idOf = name => name === 'flags' ? 'flag-rules' : name;

/** @param {Field} field */
function control({name, label, choices, folded, random, wide}) {
    const id = idOf(name);
    const typed = {id, name, autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false'};
    const options = choices?.map(([value, text]) => make('option', [text], {value}));
    const input = options ? make('select', options, {id, name})
                          : make('input', [], {...typed, placeholder: folded ? 'default' : ''});
    const draw = random && make('button', ['Draw'], {id: 'draw', 'data-draws': name});
    return make(wide ? 'div.field.wide' : 'div.field',
        [make('label', [label], {for: id}), make('div', [input, draw])]);
}

/**
 * Shows a value in a control, unless the user is typing there.
 * @param {string} id
 * @param {string} value
 * @param {string} typing The id of the control being typed in.
 */
export function setControl(id, value, typing) {
    if (id !== typing)
        /** @type {HTMLInputElement} */ (byId(id)).value = value;
}

let builtFields = '';

/**
 * @param {import('./state.js').Op} op
 * @param {URLSearchParams} params
 * @param {string} typing
 * @param {Case} [shown]
 */
export function showControls(op, params, typing, shown) {
    /** @type {Field[]} */
    const fields = [
        {name: 'op', label: 'Convert', value: op.instruction?.name ?? '',
            choices: [['', 'any pair of formats'], ...namesOf(INSTRUCTIONS)]},
        ...(op.instruction ? operandFields(op.instruction, shown)
                           : pairFields(op, params, shown)),
    ];

    const wanted = JSON.stringify(fields.map(field => ({...field, value: ''})));
    if (wanted !== builtFields) {
        builtFields = wanted;
        fill('fields', fields.filter(field => !field.folded).map(control));
        fill('folded', fields.filter(field => field.folded).map(control));
        byId('more').hidden = Boolean(op.instruction);
    }
    if (fields.some(field => field.folded && params.has(field.name)))
        byId('more').setAttribute('open', '');

    // The op and the operand that holds `x` show what is in effect, not what the URL spells.
    const derived = ['op', 'from', 'to', params.has('x') && shown?.execution?.route.operand];
    for (const {name, value, choices} of fields) {
        const given = params.get(name);
        const spelt = !derived.includes(name) && (!choices || choices.some(([c]) => c === given));
        setControl(idOf(name), spelt ? given ?? value : value, typing);
    }
}
