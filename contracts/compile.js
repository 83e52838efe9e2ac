// Usage: node compile.js SOURCE OUT. Compiles the contract that SOURCE is named after, and writes its code to OUT.
const fs = require("node:fs");
const path = require("node:path");
const solc = require("solc");

const [source, out] = process.argv.slice(2);
const read = (name) => fs.readFileSync(path.join(__dirname, name), "utf8");
const input = {
  language: "Solidity",
  sources: { [source]: { content: read(source) } },
  settings: {
    evmVersion: "shanghai",
    viaIR: true,
    optimizer: { enabled: true, runs: 1000 },
    // With no hash of the source in the code, a changed comment does not make a different contract.
    metadata: { appendCBOR: false },
    outputSelection: { [source]: { "*": ["evm.bytecode.object", "evm.deployedBytecode.object"] } },
  },
};
const output = JSON.parse(solc.compile(JSON.stringify(input), { import: (name) => ({ contents: read(name) }) }));
if (output.errors) {
  output.errors.forEach((error) => console.error(error.formattedMessage));
  process.exit(1);
}
const { evm } = output.contracts[source][path.basename(source, ".sol")];
fs.writeFileSync(out, `creation=${evm.bytecode.object}\nruntime=${evm.deployedBytecode.object}\n`);
