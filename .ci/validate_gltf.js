// Prints what the Khronos validator says of each file, and fails on any error or warning.
const fs = require('fs');
const validator = require('gltf-validator');

async function main() {
    for (const path of process.argv.slice(2)) {
        const bytes = new Uint8Array(fs.readFileSync(path));
        const {issues, info} = await validator.validateBytes(bytes, {format: 'glb', maxIssues: 0});
        console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings, ` +
                    `${info ? info.totalTriangleCount : 0} triangles`);
        const faults = issues.messages.filter(message => message.severity < 2);
        for (const fault of faults.slice(0, 20))
            console.log(`  ${fault.code} at ${fault.pointer || fault.offset}: ${fault.message}`);
        if (faults.length > 0)
            process.exitCode = 1;
    }
}

main().catch(fault => {
    console.error(String(fault));
    process.exitCode = 1;
});
