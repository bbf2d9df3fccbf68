// Numbers to and from text. Decimal digits are exact, and an ellipsis marks where they are cut.
import {InputError, classify, convert, formatNamed} from './model.js';

/** @typedef {{digits: string, power: number}} Decimal The first digit is worth 10^power. */

const HEX_NUMBER = /^0x[0-9a-f]+$/i;
const DECIMAL_NUMBER = /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const NAMED_NUMBER = /^[+-]?(?:(inf|infinity)|nan)$/i;

/**
 * @param {bigint} value
 * @param {number} bits
 */
export function hex(value, bits) {
    return '0x' + value.toString(16).toUpperCase().padStart(Math.ceil(bits / 4), '0');
}

/**
 * @param {bigint} value
 * @param {number} bits
 */
export function bitString(value, bits) {
    return value.toString(2).padStart(bits, '0');
}

/**
 * @param {bigint} value
 * @param {number} low
 * @param {number} bits
 */
export function bitsAt(value, low, bits) {
    return BigInt.asUintN(bits, value >> BigInt(low));
}

/**
 * @param {string} integer
 * @param {number} power Of the last digit.
 * @returns {Decimal}
 */
function decimalOf(integer, power) {
    const significant = integer.replace(/^0+/, '');
    if (!significant)
        return {digits: '0', power: 0};
    return {digits: significant.replace(/0+$/, ''), power: power + significant.length - 1};
}

/** @param {import('./model.js').Exact} exact */
function exactDecimal({significand, exponent}) {
    const factor = exponent < 0 ? 5n ** BigInt(-exponent) : 2n ** BigInt(exponent); // 1/2 = 5/10
    return decimalOf(String(significand * factor), Math.min(exponent, 0));
}

/**
 * @param {import('./model.js').Exact} exact
 * @param {number} limit The most significant digits to show.
 */
export function exactText(exact, limit = 12) {
    const {digits, power} = exactDecimal(exact);
    const plain = power >= -4 && power < Math.min(limit, 12);
    const whole = plain ? Math.max(power + 1, 1) : 1;
    const shown = ('0'.repeat(plain && power < 0 ? -power : 0) + digits.slice(0, limit))
        .padEnd(whole, '0');
    return (exact.negative ? '-' : '') + shown.slice(0, whole) +
        (shown.length > whole ? '.' + shown.slice(whole) : '') +
        (digits.length > limit ? '…' : '') + (plain ? '' : `e${power}`);
}

/**
 * @param {import('./model.js').Format} format
 * @param {bigint} code
 * @param {number} [limit]
 */
export function valueText(format, code, limit) {
    const {kind, exact} = classify(format, code);
    if (kind === 'infinite')
        return exact.negative ? '-Inf' : 'Inf';
    return kind.endsWith('NaN') ? 'NaN' : exactText(exact, limit);
}

/**
 * @param {string} text What is no number as it stands.
 * @param {string} otherwise The advice if it is no hex digits either.
 */
function adviceOnHex(text, otherwise) {
    return HEX_NUMBER.test(`0x${text}`) ? `; for bits, write 0x${text}` : otherwise;
}

/**
 * Reads `0x...` or a whole decimal number.
 * @param {string} name For the message.
 * @param {string} text
 * @param {number} bits
 */
export function parseBits(name, text, bits) {
    if (!text)
        throw new InputError(`${name} is empty`);
    if (!HEX_NUMBER.test(text) && !/^\d+$/.test(text)) {
        throw new InputError(
            `${name}: “${text}” is not a whole number${adviceOnHex(text, ' or 0x and hex digits')}`);
    }
    if (BigInt(text) >> BigInt(bits))
        throw new InputError(`${name}: ${text} does not fit in ${bits} bit${bits > 1 ? 's' : ''}`);
    return BigInt(text);
}

/**
 * @param {string} text A decimal or named number.
 * @returns {bigint} The bits of the nearest double.
 */
function doubleBits(text) {
    const named = NAMED_NUMBER.exec(text);
    if (named) // JavaScript does not keep the sign of a NaN
        return (text[0] === '-' ? 0x8000n : 0n) + (named[1] ? 0x7FF0n : 0x7FF8n) << 48n;
    return new BigUint64Array(Float64Array.of(Number(text)).buffer)[0];
}

/**
 * @param {string} text
 * @param {import('./model.js').Format} format
 */
function nearestCode(text, format) {
    if (format.is_integer && /^-?\d+$/.test(text)) { // a double would lose digits of a long one
        const number = BigInt(text);
        if (number >= -format.sign && number <= format.largest)
            return BigInt.asUintN(format.bits, number);
    }
    return convert(formatNamed('f64'), doubleBits(text), format);
}

/**
 * @param {string} text
 * @param {import('./model.js').Format} format
 * @param {bigint} code
 */
function meansExactly(text, format, code) {
    const {kind, exact} = classify(format, code);
    const named = NAMED_NUMBER.exec(text);
    if (kind === 'infinite' || kind.endsWith('NaN'))
        return named !== null && Boolean(named[1]) === (kind === 'infinite');
    if (named)
        return false;
    const [, whole, fraction = '', power = '0'] = DECIMAL_NUMBER.exec(text) ?? [];
    const typed = decimalOf(whole + fraction, Number(power) - fraction.length);
    const held = exactDecimal(exact);
    const hasSign = !exact.significand || exact.negative === (text[0] === '-');
    return hasSign && typed.digits === held.digits && typed.power === held.power;
}

/**
 * Reads `0x...` as a code, and anything else as a number that the model rounds to the format.
 * @param {string} name
 * @param {string} text
 * @param {import('./model.js').Format} format
 * @param {string[]} notes Gains a sentence if the format cannot hold the number.
 */
export function parseCode(name, text, format, notes) {
    if (!text || HEX_NUMBER.test(text))
        return parseBits(name, text, format.bits);
    if (!DECIMAL_NUMBER.test(text) && !NAMED_NUMBER.test(text)) {
        throw new InputError(
            `${name}: “${text}” is not a number${adviceOnHex(text, '; try 1.3, -2e-3, inf or 0x3F')}`);
    }
    const code = nearestCode(text, format);
    const held = valueText(format, code, 18);
    if (!meansExactly(text, format, code))
        notes.push(`${format.name} cannot hold ${text} exactly, so ${name} is ${held}`);
    return code;
}
