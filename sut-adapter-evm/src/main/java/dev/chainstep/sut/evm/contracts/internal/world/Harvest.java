package dev.chainstep.sut.evm.contracts.internal.world;

import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Bytes;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.evm.contracts.internal.chain.Effect;
import dev.chainstep.sut.evm.contracts.internal.chain.Wording;
import java.math.BigInteger;
import java.util.List;

/** Gathers the values that an accepted call showed: hashes into the memory, and the rest into the explorer's pools. */
final class Harvest {
    /** A longer word in storage is an address, a hash, or several fields. */
    private static final int LONGEST_AMOUNT = 140;

    private final Wording wording;
    private final Signals signals;
    private final int theme;
    private Memory memory;

    Harvest(Wording wording, Signals signals, Memory memory, int theme) {
        this.theme = theme;
        this.wording = wording;
        this.signals = signals;
        this.memory = memory;
    }

    Memory of(Member function, Effect effect, Probe probe) {
        effect.receipt()
                .logs()
                .forEach(log -> wording.decodeLog(log)
                        .ifPresent(event -> gather("", event.member().logged(), event.values())));
        if (!function.outputs().fields().isEmpty()) {
            function.decodeResults(effect.receipt().output(), wording.roster())
                    .ifPresent(results -> gather("", function.outputs(), results));
        }
        probe.keys.forEach(key -> gather("", AbiType.Struct.EMPTY, key.toBigInteger()));
        for (Word word : probe.written) {
            if (!word.isZero() && word.bitLength() <= LONGEST_AMOUNT) {
                signals.value(Kind.AMOUNT, "", word.toBigInteger());
            }
        }
        return memory;
    }

    private void gather(String name, AbiType type, Object value) {
        if (value instanceof List<?> parts) {
            for (int i = 0; i < parts.size(); i++) {
                gather(
                        type instanceof AbiType.Struct struct
                                ? struct.fields().get(i).name()
                                : name,
                        type.part(i),
                        parts.get(i));
            }
        } else if (value instanceof Party party) {
            signals.value(Kind.TOKEN, Calls.ADDRESSES, wording.roster().addressOf(party));
        } else if (value instanceof Bytes bytes && bytes.length() == Word.BYTES) {
            gather(name, type, bytes.toBigInteger());
        } else if (value instanceof BigInteger number && Memory.isHash(Word.of(number))) {
            memory = memory.with(new Memory.Handle(Slot.poolOf(name), number, type instanceof AbiType.Int, theme));
        } else if (value instanceof BigInteger number) {
            signals.value(Kind.AMOUNT, Slot.poolOf(name), number);
        }
    }
}
