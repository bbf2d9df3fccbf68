// An instruction's registers, with the bits that it reads and writes marked.
import {byId, fill, make} from './dom.js';
import {namesWithRole} from './instructions.js';
import {hex} from './numbers.js';

/**
 * Draws a register as 32-bit words of hex digits.
 * @param {string} name
 * @param {bigint} value
 * @param {number} bits
 * @param {Map<number, string>} marks A class for some digits, numbered from the lowest.
 */
function drawRegister(name, value, bits, marks) {
    const digits = [...hex(value, bits).slice(2)].reverse()
        .map((digit, i) => make(`span.${marks.get(i) ?? ''}`, [digit]));
    const words = Array.from({length: Math.ceil(bits / 32)}, (_, i) => make('span.word',
        digits.slice(8 * i, 8 * i + 8).reverse(), {title: `bytes ${4 * i + 3} to ${4 * i}`}));
    const long = bits > 64;
    return make(long ? 'figure.register.long' : 'figure.register', [
        make('figcaption', [name, long && make('small', [' words of 4 bytes, word 0 first'])]),
        make('div', long ? words : words.reverse(), {id: `register-${name}`}),
    ]);
}

/** @type {(low: number, bits: number) => string} */
const bitRange = (low, bits) => `[${low + bits - 1}:${low}]`;

/** @param {import('./state.js').Case} shown */
export function showRegisters({execution}) {
    byId('registers-section').hidden = !execution;
    if (!execution)
        return;
    const {instruction, operands, element, route, routes, results} = execution;
    const {src: source, dst: result} = instruction;

    /** @param {string} register */
    const marksOf = register => {
        const marks = new Map();
        routes.forEach((r, i) => {
            if (register !== r.result && register !== r.operand)
                return;
            const [low, {bits}] = register === r.result ? [r.to, result] : [r.from, source];
            const style = i === element ? 'followed' : r.masked_off ? 'masked' : 'used';
            for (let bit = low; bit < low + bits; bit++) { // a 6-bit code shares a digit
                if (marks.get(bit >> 2) !== 'followed')
                    marks.set(bit >> 2, style);
            }
        });
        return marks;
    };

    const sources = instruction.operands.filter(o => !o.choices && o.role !== 'mask');
    fill('route', [
        `Element ${element} is `, make('code', [route.operand + bitRange(route.from, source.bits)]),
        ', and its result lands in ', make('code', [route.result + bitRange(route.to, result.bits)]),
        '.',
        namesWithRole(instruction, 'mask').length > 0 && ` Mask bit ${route.mask_bit} gates it.`,
        route.masked_off && ' That is 0, so 0 is written there.',
        ...namesWithRole(instruction, 'kept').map(name => ` The unmarked bytes come from ${name}.`),
    ]);
    fill('registers', [
        ...sources.map(({name, bits}) => drawRegister(name, operands[name], bits, marksOf(name))),
        ...instruction.fields.filter(({name}) => name in results)
            .map(({name, bits}) => drawRegister(name, results[name], bits, marksOf(name))),
    ]);
}
