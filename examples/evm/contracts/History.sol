pragma solidity ^0.8.20;

/// A value and what it was at the end of each block in which it changed.
struct History {
    uint32[] blocks;
    uint256[] values;
}

using Histories for History global;

library Histories {
    function latest(History storage self) internal view returns (uint256) {
        return self.values.length == 0 ? 0 : self.values[self.values.length - 1];
    }

    function set(History storage self, uint256 value) internal {
        uint256 length = self.blocks.length;
        if (length > 0 && self.blocks[length - 1] == block.number) {
            self.values[length - 1] = value;
        } else {
            self.blocks.push(uint32(block.number));
            self.values.push(value);
        }
    }

    function indexAt(History storage self, uint256 blockNumber) internal view returns (uint32) {
        for (uint256 i = self.blocks.length; i > 0; i--) {
            if (self.blocks[i - 1] <= blockNumber) return uint32(i - 1);
        }
        revert("no record that early");
    }

    function valueAt(History storage self, uint256 blockNumber, uint256 index) internal view returns (uint256) {
        require(index == indexAt(self, blockNumber), "not the record of that block");
        return self.values[index];
    }
}
