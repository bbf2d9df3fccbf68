// Which bits of a seed count.
import {namesWithRole} from './instructions.js';
import {routeOf, trace} from './model.js';

/** @typedef {import('./state.js').Case} Case */

/**
 * The bits of the seed that reach this element's random number, found by flipping each.
 * @param {Case} shown
 * @param {string} [operand] The seed's, in an instruction.
 */
function usedSeedBits({trace: t, execution}, operand = '') {
    /** @param {bigint} flip */
    const randomWith = flip => {
        if (!execution)
            return trace({...t, seed: t.seed ^ flip}).random;
        const {instruction, operands, element} = execution;
        const flipped = {...operands, [operand]: operands[operand] ^ flip};
        return trace({...t, seed: routeOf(instruction, flipped, element).seed}).random;
    };
    const plain = randomWith(0n);
    return [...Array(32).keys()].filter(bit => randomWith(1n << BigInt(bit)) !== plain);
}

/** @param {Case} shown */
export function seedText(shown) {
    const [operand] = shown.execution ? namesWithRole(shown.execution.instruction, 'seed') : ['seed'];
    const bits = operand && shown.trace.random_bits ? usedSeedBits(shown, operand) : [];
    const runs = bits.filter(bit => !bits.includes(bit - 1)).map(low =>
        `${operand}[${bits.find(bit => bit >= low && !bits.includes(bit + 1))}:${low}]`);
    return runs.reverse().join(', ');
}
