// The work of ai.c in yuka: each entity's Think arbitrates among eight GoalEvaluators.
// Prints the least CPU seconds for a round, and writes each soul's last choice to a file as a byte.
'use strict';

const fs = require('fs');
const {GameEntity, GoalEvaluator, Think} = require('yuka');

const [souls, rounds] = process.argv.slice(2, 4).map(Number);
const DESIRES = 8;
const INPUTS = 8;
const STIRRED_ONE_IN = 100;
const MOMENTUM = 0.25;
const COMPENSATION = 1 - 1 / 3;

function chance(soul, input, round) {
    let x = Math.imul(soul * INPUTS + input + 1, 0x9e3779b1) ^ Math.imul(round, 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
    x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
    return (x >>> 8) / 16777216;
}

function along(value, from, to) {
    const x = (value - from) / (to - from);
    return x < 0 ? 0 : x > 1 ? 1 : x;
}

function compensated(response) {
    return response + response * (1 - response) * COMPENSATION;
}

class Desire extends GoalEvaluator {
    constructor(index) {
        super(1 + index / 64);
        this.index = index;
    }

    calculateDesirability(soul) {
        const inputs = soul.inputs;
        const rising = along(inputs[this.index], 0.125, 0.875);
        const root = along(inputs[(this.index + 1) % INPUTS], 0, 1);
        const falling = along(inputs[(this.index + 3) % INPUTS], 1, 0);
        const score = compensated(rising) * compensated(root * root) * compensated(falling);
        return soul.choice === this.index ? score * (1 + MOMENTUM) : score;
    }

    setGoal(soul) {
        soul.choice = this.index;
    }
}

// The evaluators are shared, which is yuka's fastest arrangement.
const desires = Array.from({length: DESIRES}, (_, index) => new Desire(index));

class Soul extends GameEntity {
    constructor() {
        super();
        this.inputs = new Array(INPUTS).fill(0.5);
        this.choice = -1;
        this.brain = new Think(this);
        desires.forEach(desire => this.brain.addEvaluator(desire));
    }
}

function stir(crowd, round) {
    const stride = round === 0 ? 1 : STIRRED_ONE_IN;
    for (let soul = round % stride; soul < crowd.length; soul += stride) {
        for (let input = 0; input < INPUTS; input++)
            crowd[soul].inputs[input] = chance(soul, input, round);
    }
}

function decide(crowd) {
    for (let soul = 0; soul < crowd.length; soul++)
        crowd[soul].brain.arbitrate();
}

const crowd = Array.from({length: souls}, () => new Soul());
let best = Infinity;
for (let round = 0; round < rounds; round++) {
    stir(crowd, round);
    const start = process.cpuUsage();
    decide(crowd);
    const used = process.cpuUsage(start);
    best = Math.min(best, (used.user + used.system) / 1e6);
}
fs.writeFileSync(process.argv[4], Uint8Array.from(crowd, soul => soul.choice));
console.log(best);
