// SPDX-License-Identifier: MIT
// Each contract has one mistake, or is unfit for testing in one way. Größe: source maps count bytes.
pragma solidity ^0.8.20;

contract TwoAsserts {
    error TooLow(uint256 least);
    event Moved(address indexed by, string indexed note, int16 level);

    int16 public level;

    function move(int16 to) external {
        if (to < -900) revert TooLow(900);
        emit Moved(msg.sender, "note", level = to);
    }

    function check(uint256 code) external view {
        assert(level != -777);
        assert(code * 3 != 370370367);
    }
}

contract Bank {
    mapping(address => uint256) public owed;

    function deposit() external payable {
        owed[msg.sender] += msg.value;
    }

    function withdraw() external {
        (bool ok,) = msg.sender.call{value: owed[msg.sender]}("");
        require(ok, "not sent");
        owed[msg.sender] = 0;
    }

    function echidna_solvent() external view returns (bool) {
        return address(this).balance >= owed[address(0x10000)];
    }
}

contract Deadline {
    uint256 ends;

    function start() external {
        ends = block.timestamp + 123456;
    }

    function bid() external view {
        assert(block.timestamp != ends);
    }
}

contract Flag {
    address immutable owner = msg.sender;
    bool raised;

    function raise(uint8 times) external {
        require(msg.sender == owner);
        raised = times == 3;
    }

    function invariant_down() external view returns (bool) {
        return !raised;
    }
}

/// Knows an order only by its hash, and makes its call with the authority that the flag asks for.
contract Orders {
    Flag public flag = new Flag();
    mapping(bytes32 => uint256) stage;
    uint256 count;

    function place(address target, bytes calldata data, string calldata memo) external returns (bytes32 id) {
        id = keccak256(abi.encode(target, data, keccak256(bytes(memo))));
        stage[id] = 1;
    }

    function approve(bytes32 id) external {
        require(stage[id]++ == 1, "not placed");
    }

    function fill(address target, bytes calldata data, bytes32 memoHash) external {
        require(stage[keccak256(abi.encode(target, data, memoHash))] == 2, "not approved");
        (bool ok,) = target.call(data);
        require(ok);
    }
}

contract Tickets {
    mapping(bytes32 => bool) issued;
    uint256 count;

    function issue() external returns (bytes32 id) {
        issued[id = keccak256(abi.encode(count++))] = true;
    }

    function redeem(bytes32 id) external view {
        assert(!issued[id]);
    }
}

library Doubler {
    function twice(uint256 x) external pure returns (uint256) {
        return 2 * x;
    }
}

contract Capped {
    uint256 immutable cap;
    uint256 public total;

    constructor(uint256 cap_) {
        require(cap_ != 0, "no cap");
        cap = cap_;
    }

    function add(uint8 amount) external {
        total = Doubler.twice(amount);
    }

    function property_belowCap() external view {
        require(total <= cap, "over");
    }
}

contract Logic {
    uint256 public owner;

    function claim(uint256 who) external {
        owner = who;
    }

    function invariant_owned() external view returns (bool) {
        return owner != 0;
    }
}

contract Proxy {
    address immutable logic;

    constructor(address target) {
        logic = target;
    }

    fallback() external {
        (bool ok, bytes memory out) = logic.delegatecall(msg.data);
        assembly {
            if ok { return(add(out, 32), mload(out)) }
            revert(add(out, 32), mload(out))
        }
    }
}

contract Proxied {
    function setUp() external {
        Logic(address(new Proxy(address(new Logic())))).claim(1);
    }
}

contract Child {
    function poke(uint8 x) external pure {
        assert(x != 7);
    }
}

contract Factory {
    function make() external {
        new Child();
    }
}

contract Hider {
    function outer() external {
        try this.inner() {} catch {}
    }

    function inner() external view {
        assert(msg.sender != address(this));
    }
}

contract Spinner {
    uint256 turns;

    function spin() external {
        for (;;) turns++;
    }

    function rest(uint256 n) external {
        assert((turns = n) == n);
    }
}

interface Vm {
    function warp(uint256) external;
}

contract Cheater {
    function skip() external {
        Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D).warp(1);
    }
}

contract Locked {
    function open(bytes32 secret) external {
        require(keccak256(abi.encode(secret)) == 0, "locked");
    }

    function invariant_true() external pure {}
}

contract Unready {
    function invariant_ready() external pure {
        revert("no oracle");
    }
}

contract Stillborn {
    function invariant_alive() external pure returns (bool) {
        return false;
    }
}

contract Meter {
    event Added(uint256 amount);

    mapping(address => uint256) public used;

    function add(uint8 amount) external {
        used[msg.sender] += amount;
        emit Added(amount);
    }
}

contract Counting {
    uint256 public count;

    function raise() external {
        count = 1;
    }
}

contract Doubling {
    uint256 count;

    function double() external {
        count *= 2;
    }
}

contract Diamond {
    uint256 count;
    mapping(bytes4 => address) facets;
    address immutable spare = address(new Doubling());

    constructor() {
        facets[Counting.raise.selector] = address(new Counting());
    }

    function cut() external {
        facets[Doubling.double.selector] = spare;
    }

    function invariantBelowTwo() external view returns (bool) {
        return count < 2;
    }

    fallback() external {
        (bool ok,) = facets[msg.sig].delegatecall(msg.data);
        require(ok && facets[msg.sig] != address(0));
    }
}

contract Picky {
    constructor(uint256 start, uint256 teamShare, uint256 poolShare) {
        require(start > block.timestamp && teamShare > 500 && teamShare + poolShare == 9973);
    }

    function enter(string calldata word, bytes4 tag) external pure {
        require(keccak256(bytes(word)) == keccak256("sesame"), "wrong word");
        assert(tag != 0xcafe0001);
    }
}

contract ForgeTest {
    bool public IS_TEST = true;
    uint256 count;

    function failed() external {
        Vm(0x7109709ECfa91a80626fF3989D68f67F5b1DD12D).warp(1);
    }

    function raise() external {
        assert(++count > 0);
    }

    function invariant_never() external pure returns (bool) {
        return false;
    }
}

contract Council {
    mapping(bytes32 => uint256) approvals;
    uint256 public seats = 3;

    function propose(address target, uint256 value, bytes calldata data) external {
        approvals[keccak256(abi.encode(target, value, data))] = 1;
    }

    function approve(address target, uint256 value, bytes calldata data) external {
        require(approvals[keccak256(abi.encode(target, value, data))]++ > 0);
    }

    function execute(address target, uint256 value, bytes calldata data) external {
        require(approvals[keccak256(abi.encode(target, value, data))] == seats);
        (bool ok,) = target.call{value: value}(data);
        require(ok);
    }

    function resize(uint256 to) external {
        require(msg.sender == address(this));
        seats = to;
    }

    function invariant_seated() external view returns (bool) {
        return seats > 0;
    }
}
