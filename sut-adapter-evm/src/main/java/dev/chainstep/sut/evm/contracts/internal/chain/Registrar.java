package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.state.Mark;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.internal.backend.EmbeddedEvm;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells what kind of contract each new one is. A proxy or a clone is of the kind that it delegates to. */
record Registrar(Project project, Tally tally, EmbeddedEvm evm) {
    static final byte[] NO_FUNCTION = {-1, -1, -1, -1};

    private static final Word STRANGER = Word.of(0x60000);
    private static final long GAS_TO_DELEGATE = 200_000;

    Roster enrol(Roster before, List<Message> creations) {
        Map<Word, String> kinds = new LinkedHashMap<>();
        Set<Word> behindProxies = new HashSet<>();
        for (Message creation : creations) {
            Word address = creation.target();
            if (evm.code(address).isEmpty() || before.known(address) != null) {
                continue;
            }
            Compiled compiled = project.identify(creation.code());
            Message delegation = compiled == null
                            || !compiled.artifact()
                                    .abi()
                                    .of(Member.Kind.FALLBACK)
                                    .isEmpty()
                    ? delegationOf(address)
                    : null;
            Compiled logic = delegation == null ? null : project.identify(delegation.code());
            if (delegation != null && logic != null && !logic.bytecode().isLibrary()) {
                compiled = logic;
                behindProxies.add(delegation.codeAddress());
            }
            if (compiled == null) {
                tally.note("a contract was created whose code is not in the build; its functions are not called");
            }
            kinds.put(address, compiled == null ? "Unknown" : project.nameOf(compiled.artifact()));
        }
        Roster roster = before;
        for (Map.Entry<Word, String> kind : kinds.entrySet()) {
            // Logic that was never initialised need not keep the invariants of its proxy.
            roster = roster.with(
                    kind.getValue() + (behindProxies.contains(kind.getKey()) ? "$logic" : ""), kind.getKey());
        }
        return roster;
    }

    /** The last call that runs other code in a contract's name when it is called for a function that it lacks. */
    private @Nullable Message delegationOf(Word address) {
        List<Message> delegations = new ArrayList<>();
        Mark before = evm.mark();
        evm.setTracer(new Tracer() {
            @Override
            public void entered(Message message) {
                if (message.kind() == Opcode.DELEGATECALL && message.target().equals(address)) {
                    delegations.add(message);
                }
            }
        });
        evm.send(Request.of(STRANGER, address, Word.ZERO, NO_FUNCTION, GAS_TO_DELEGATE));
        evm.rollBackTo(before);
        return delegations.isEmpty() ? null : delegations.get(delegations.size() - 1);
    }
}
