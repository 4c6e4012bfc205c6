// Compiles the contracts, deploys them on a fresh anvil, and prints the deployment file.
// usage: node deploy.mjs RPC_URL
import { readFileSync, readdirSync } from 'node:fs';
import solc from 'solc';

const rpc = process.argv[2];
const plantedBug = !['', '0'].includes(process.env.PLANTED_BUG ?? '');
// The secret key 1, which guards nothing, and its address.
const approver = { key: 1, address: '0x7E5F4552091A69125d5DfCb7b8C2659029395Bdf' };

const hex = (value, bytes) => BigInt(value).toString(16).padStart(2 * bytes, '0');

function compile() {
  const folder = new URL('contracts/', import.meta.url);
  const sources = Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name.endsWith('.sol'))
      .map((name) => [name, { content: readFileSync(new URL(name, folder), 'utf8') }]),
  );
  const settings = {
    optimizer: { enabled: true },
    outputSelection: { 'Coordinator.sol': { Coordinator: ['evm.bytecode.object', 'evm.methodIdentifiers'] } },
  };
  const output = JSON.parse(solc.compile(JSON.stringify({ language: 'Solidity', sources, settings })));
  const errors = (output.errors ?? []).filter((problem) => problem.severity === 'error');
  if (errors.length > 0) {
    console.error(errors.map((problem) => problem.formattedMessage).join(''));
    process.exit(1);
  }
  return output.contracts['Coordinator.sol'].Coordinator.evm;
}

async function ask(method, ...params) {
  const response = await fetch(rpc, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
  });
  const { result, error } = await response.json();
  if (error) throw new Error(`${method}: ${error.message}`);
  return result;
}

const { bytecode, methodIdentifiers } = compile();
await ask('anvil_setLoggingEnabled', false);
const [deployer] = await ask('eth_accounts');
const data = '0x' + bytecode.object + hex(approver.address, 32) + hex(plantedBug, 32);
const { contractAddress: coordinator } = await ask('eth_sendTransactionSync', { from: deployer, data });
const directory = await ask('eth_call', { to: coordinator, data: '0x' + methodIdentifiers['avsDirectory()'] });

const deployment = {
  rpc,
  coordinator,
  avsDirectory: '0x' + hex(directory, 20),
  pauser: deployer,
  churnApproverKey: '0x' + hex(approver.key, 32),
  // To the stand-in, a strategy is only a name.
  strategies: Array.from({ length: 1000 }, (_, i) => '0x' + hex(0x10000 + i, 20)),
  shares: 'stand-in',
  reverts: {
    'Paused()': 'paused',
    'QuorumFull(uint8)': 'quorum-full',
    'at most 32 strategies': 'too-many-strategies',
  },
};
console.log(JSON.stringify(deployment, null, 2));
