// Connects the URL, the controls and the views.
import {moveAmongBits, showInput, showResult} from './bits.js';
import {FIRST_BLOCK, showBlock} from './block.js';
import {showComparisons} from './compare.js';
import {setControl, showControls} from './controls.js';
import {showDatapath} from './datapath.js';
import {byId, fill, make} from './dom.js';
import {unlessWrong} from './model.js';
import {showNumberLine} from './numberline.js';
import {hex} from './numbers.js';
import {showRegisters} from './registers.js';
import {
    FIRST_OP, FIRST_X, PARAMETERS, opNamed, readCase, readableCase, withOp, withParameter,
} from './state.js';

const VIEWS = [showInput, showResult, showRegisters];
const ROUNDING_VIEWS = [showDatapath, showNumberLine, showComparisons];

let params = new URLSearchParams();

/**
 * While the op's name is wrong, the controls are those of the first op.
 * @param {(why: string) => void} [complain]
 */
const currentOp = complain =>
    unlessWrong(() => opNamed(params.get('op') ?? FIRST_OP), complain) ?? opNamed(FIRST_OP);

/** @param {string} typing The id of the control being typed in, if any. */
function render(typing = '') {
    let message = '';
    const op = currentOp(why => message = why);
    const shown = message ? undefined : unlessWrong(() => readCase(op, params), why => message = why);
    const readable = shown ?? readableCase(op, params);
    showControls(op, params, typing, readable);
    const held = op.instruction ? hex(readable?.x ?? 0n, op.src.bits) : FIRST_X;
    setControl('x', params.get('x') ?? held, typing);
    setControl('block', params.get('block') ?? FIRST_BLOCK, typing);
    showBlock(op, params.get('block') ?? FIRST_BLOCK);

    const restart = make('a', ['Start again'], {href: `#op=${FIRST_OP}`});
    fill('message', message ? [make('span', [message]), restart] : []);
    document.body.classList.toggle('stale', !shown);
    document.querySelectorAll('.output').forEach(view => view.toggleAttribute('inert', !shown));
    document.title = `${op.name} · cvtsim explorer`;
    if (shown) {
        document.body.classList.remove('empty');
        const converts = op.instruction?.converts ?? true;
        for (const id of ['datapath', 'number-line', 'by-format', 'by-profile', 'by-mode'])
            byId(id).closest('section')?.toggleAttribute('hidden', !converts);
        for (const view of converts ? [...VIEWS, ...ROUNDING_VIEWS] : VIEWS)
            view(shown);
    }
}

/**
 * @param {URLSearchParams} next
 * @param {string} [typing]
 */
function go(next, typing) {
    params = next;
    render(typing);
    history.replaceState(null, '', `#${params}`.replaceAll('+', '%20'));
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function onControl({id, name: parameter, value, type}) {
    const op = currentOp();
    const pair = (src = op.src.name, dst = op.dst.name) => `${src}_to_${dst}`;
    const name = {op: value || pair(), from: pair(value), to: pair(undefined, value)}[id];
    if (name)
        go(withOp(params, op, opNamed(name)));
    else
        go(withParameter(params, op, parameter, value.trim()), type === 'text' ? id : '');
}

/**
 * A pair's name counts once it is entered, since a new format changes the menus.
 * @param {HTMLInputElement} control
 */
function onPairName({value}) {
    const next = new URLSearchParams(params);
    next.set('op', value.trim() || FIRST_OP);
    go(next);
}

/** @param {HTMLElement} button */
function onButton({dataset: {bit, draws}}) {
    const op = currentOp(), shown = readableCase(op, params);
    if (bit && shown)
        go(withParameter(params, op, 'x', hex(shown.x ^ 1n << BigInt(bit), op.src.bits)));
    if (draws) {
        const [random] = crypto.getRandomValues(new Uint32Array(1));
        go(withParameter(params, op, draws, hex(BigInt(random), 32)));
    }
}

function readUrl() {
    // The plus of 1e+3 is not a space.
    const text = (location.hash || location.search).slice(1).replaceAll('+', '%2B');
    // Mail and link services add parameters of their own to the query, but not to the fragment.
    const entries = [...new URLSearchParams(text)];
    params = new URLSearchParams(entries.filter(([name]) => location.hash || PARAMETERS.has(name)));
    render();
}

document.addEventListener('input', ({target}) =>
    target instanceof HTMLInputElement && target.id !== 'pair' && onControl(target));
document.addEventListener('change', ({target}) =>
    target instanceof HTMLInputElement && target.id === 'pair' && onPairName(target));
document.addEventListener('change', ({target}) =>
    target instanceof HTMLSelectElement && onControl(target));
document.addEventListener('click', ({target}) =>
    target instanceof HTMLButtonElement && onButton(target));
byId('input-bits').addEventListener('keydown', moveAmongBits);
window.addEventListener('hashchange', readUrl);
readUrl();
document.body.classList.remove('loading');
