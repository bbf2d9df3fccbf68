// A code drawn as its fields: the input with bits to click, and the result.
import {assumptionsOf} from './assumptions.js';
import {byId, fill, make} from './dom.js';
import {classify, flagNames} from './model.js';
import {bitString, bitsAt, hex, valueText} from './numbers.js';
import {resultOf} from './state.js';

/** @typedef {import('./model.js').Format} Format */

/**
 * In a tapered format the widths depend on the code, and the exponent has its prefix.
 * @param {Format} format
 * @param {bigint} code
 */
function fieldsOf(format, code) {
    const {bits, pad, is_integer, is_tapered} = format;
    if (is_integer)
        return [{name: 'integer', low: 0, width: bits}];
    const magnitude = format.exponent_bits + format.mantissa_bits + pad;
    const mantissa_bits = is_tapered
        ? classify(format, code).exact.significand.toString(2).length - 1 : format.mantissa_bits;
    const exponent_bits = magnitude - mantissa_bits - pad;
    return [
        {name: 'sign', low: magnitude, width: bits - magnitude},
        {name: 'exponent', low: mantissa_bits + pad, width: exponent_bits},
        {name: 'mantissa', low: pad, width: mantissa_bits},
        {name: 'padding', low: 0, width: pad},
    ].filter(field => field.width > 0);
}

/**
 * A code as one line of coloured bits.
 * @param {Format} format
 * @param {bigint} code
 */
export function colouredBits(format, code) {
    return make('span.coloured', fieldsOf(format, code).map(({name, low, width}) =>
        make(`span.${name}`, [bitString(bitsAt(code, low, width), width)])));
}

/**
 * @param {Format} format
 * @param {bigint} code
 * @param {(bit: number, field: string) => HTMLElement} cell
 */
function bitCells(format, code, cell) {
    return fieldsOf(format, code).map(({name, low, width}) => make(`div.bit-field.${name}`, [
        make('div.cells', Array.from({length: width}, (_, i) => cell(low + width - 1 - i, name))),
        make('div.caption', [width < 3 ? name.slice(0, name === 'sign' ? 4 : 3) : name]),
    ]));
}

/**
 * @param {Format} format
 * @param {bigint} code
 */
function summary(format, code) {
    return [make('b', [format.name]), ' ', make('code', [hex(code, format.bits)]), ' ',
        classify(format, code).kind];
}

/** @param {import('./state.js').Case} shown */
export function showInput({x, trace: {src}, notes}) {
    // The row is one stop for the Tab key, and the arrow keys move within it.
    const focused = document.activeElement?.getAttribute('data-bit');
    const stop = Math.min(Number(focused ?? Infinity), src.bits - 1);
    fill('input-summary', summary(src, x));
    fill('input-bits', bitCells(src, x, (bit, field) => {
        const value = bitsAt(x, bit, 1);
        return make(value ? 'button.bit.set' : 'button.bit', [String(value)], {
            id: `bit-${bit}`, 'data-bit': String(bit), tabindex: bit === stop ? '0' : '-1',
            'aria-label': `bit ${bit}, ${field}`, 'aria-pressed': String(value === 1n),
            title: `bit ${bit}`,
        });
    }));
    fill('notes', notes.map(note => make('p', [note])));
}

/** @param {KeyboardEvent} event */
export function moveAmongBits(event) {
    const buttons = [...byId('input-bits').querySelectorAll('button')];
    const at = buttons.findIndex(button => button === event.target);
    const to = {ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1}[event.key];
    if (to === undefined || !buttons[to] || event.altKey || event.metaKey)
        return;
    event.preventDefault();
    buttons.forEach((button, i) => button.tabIndex = i === to ? 0 : -1);
    buttons[to].focus();
}

/** @param {import('./state.js').Case} shown */
export function showResult(shown) {
    const {trace: t, profile, execution} = shown, y = resultOf(shown);
    const isSaturated = (t.overflow || t.is_inf) && classify(t.dst, y).kind === 'normal';
    const flags = execution ? [] : flagNames(t.flags); // an instruction returns none
    const tags = execution?.route.masked_off ? ['masked off']
                                             : [...flags, ...isSaturated ? ['saturated'] : []];
    byId('ends').style.setProperty('--input-share', `${t.src.bits + 10}fr`);
    byId('ends').style.setProperty('--result-share', `${t.dst.bits + 10}fr`);
    fill('result-summary', summary(t.dst, y));
    fill('y', [valueText(t.dst, y, 18)]);
    fill('flags', tags.map(tag => make('span.tag', [tag])));
    fill('result-bits', bitCells(t.dst, y, bit =>
        bitsAt(y, bit, 1) ? make('span.bit.set', ['1']) : make('span.bit', ['0'])));
    fill('assumed', assumptionsOf(profile, t, execution).map(({id, text}) =>
        make('p', [make('span.tag.assumed', [`assumed ${id}`]), ` ${text}`])));
}
