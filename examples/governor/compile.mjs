// Compiles the Dao against one release of OpenZeppelin, and prints solc's standard JSON output.
// usage: node compile.mjs RELEASE
import { readFileSync } from 'node:fs';
import solc from 'solc';

const release = process.argv[2];
const remappings = [
  `@openzeppelin/contracts/=node_modules/openzeppelin-${release}/`,
  `release/=contracts/v${release[0]}/`,
];
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const wanted = ['bytecode', 'deployedBytecode'].flatMap((code) => [`evm.${code}.object`, `evm.${code}.sourceMap`]);
const input = {
  language: 'Solidity',
  sources: { 'contracts/Dao.sol': { content: read('contracts/Dao.sol') } },
  settings: { remappings, optimizer: { enabled: true }, outputSelection: { '*': { '*': ['abi', ...wanted] } } },
};
console.log(solc.compile(JSON.stringify(input), { import: (path) => ({ contents: read(path) }) }));
