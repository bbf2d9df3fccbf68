// An MX block: its elements on one axis, and the window that each scale rule puts over them.
import {byId, fill, make} from './dom.js';
import {InputError, formatNamed, throughBlock, unlessWrong} from './model.js';
import {hex, parseCode} from './numbers.js';

export const FIRST_BLOCK = '6.5 -2.5 0.7 0.3 0.0004';

const SCALE_RULES = ['floor', 'ceil', 'even', 'rceil']; // in the order of cvt_scale_rule
const MX_BLOCK_SIZE = 32, F32 = formatNamed('f32');

/** @type {(code: bigint) => number} */
const numberOf = code => new Float32Array(Uint32Array.of(Number(code)).buffer)[0];
/** @type {(code: bigint) => number} */
const sizeOf = code => Math.abs(numberOf(code));
/** @type {(code: bigint) => string} */
const sixDigits = code => String(Number(numberOf(code).toPrecision(6)));

/** @param {string} text */
function parseBlock(text) {
    // A bare comma may be a decimal one, unless it stands beside a code.
    const words = text.replace(/(0x\w+),|,(?=0x)/gi, '$1 ').split(/,?\s+/).filter(Boolean);
    if (!words.length || words.length > MX_BLOCK_SIZE)
        throw new InputError(`block: give 1 to ${MX_BLOCK_SIZE} numbers, with spaces between`);
    const codes = words.map(word => parseCode('block', word, F32, []));
    if (!codes.every(code => Number.isFinite(sizeOf(code))))
        throw new InputError('block: Inf and NaN have no place on the axis');
    return codes;
}

/**
 * @param {bigint[]} codes
 * @param {import('./model.js').Format} element
 */
function blockRows(codes, element) {
    const blocks = SCALE_RULES.map((_, rule) => throughBlock(codes, element, rule));
    const powers = [...codes, ...blocks.flatMap(b => [b.least, b.most])]
        .map(code => Math.log2(sizeOf(code))).filter(Number.isFinite);
    const low = Math.min(...powers) - 0.5, high = Math.max(...powers) + 0.5;
    /** @type {(code: bigint) => number} A zero stands at the left end. */
    const place = code => 100 * Math.min(1, Math.max(0, (Math.log2(sizeOf(code)) - low) / (high - low)));

    return blocks.map(({scale, least, most, back}, rule) => {
        const losses = codes.map((x, i) =>
            sizeOf(x) > sizeOf(most) ? 'clipped' : sizeOf(x) && !sizeOf(back[i]) ? 'flushed' : '');
        const lost = codes.flatMap((x, i) =>
            losses[i] ? [`${sixDigits(x)} is ${losses[i]} to ${sixDigits(back[i])}`] : []);
        return make('div.block-rule', [
            make('p', [make('b', [SCALE_RULES[rule]]), ' scale ', make('code', [hex(BigInt(scale), 8)]),
                ` holds ${sixDigits(least)} to ${sixDigits(most)}`]),
            make('div.block-axis', [
                make('div.window', [], {style: `left: ${place(least)}%; right: ${100 - place(most)}%`}),
                ...codes.map((x, i) => make(losses[i] ? 'span.dot.lost' : 'span.dot', [],
                    {style: `left: ${place(x)}%`, title: sixDigits(x)})),
            ]),
            make('p.remark', ['Gives ', make('span.gives', [back.map(sixDigits).join(' ')]), '. ',
                make('span.loses', [lost.join('; ')]), lost.length > 0 && '.']),
        ]);
    });
}

/**
 * The section is there for a pair whose destination can be a block's element.
 * @param {import('./state.js').Op} op
 * @param {string} text
 */
export function showBlock({dst, instruction}, text) {
    const isElement = !instruction && unlessWrong(() => throughBlock([0n], dst, 0));
    byId('block-section').hidden = !isElement;
    const rows = isElement && unlessWrong(() => blockRows(parseBlock(text), dst),
        message => fill('block-rules', [make('p.wrong', [message], {role: 'alert'})]));
    if (rows)
        fill('block-rules', rows);
}
