package dev.chainstep.sut.evm.contracts.internal.chain;

import com.google.common.collect.Collections2;
import com.google.common.collect.Maps;
import com.google.common.primitives.Bytes;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.state.Mark;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.build.Artifact;
import dev.chainstep.sut.evm.internal.backend.EmbeddedEvm;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells as which kinds of contract each address is called: as its own code, and as the code that it delegates to. A
 * proxy or a clone has one such kind, and another after each upgrade; a diamond has one for each facet.
 */
record Registrar(Project project, Tally tally, EmbeddedEvm evm) {
    static final byte[] NO_FUNCTION = {-1, -1, -1, -1};

    private static final Word STRANGER = Word.of(0x60000);
    private static final long GAS_TO_DELEGATE = 200_000;

    /** @param written the words that may be addresses, among those that the transaction stored */
    Roster enrol(Roster before, List<Message> creations, List<Word> written) {
        Map<Word, Optional<Artifact>> made = new LinkedHashMap<>();
        for (Message creation : creations) {
            if (!evm.code(creation.target()).isEmpty() && before.known(creation.target()) == null) {
                made.put(creation.target(), artifactOf(creation.code()));
            }
        }
        Set<Word> asked = new LinkedHashSet<>(made.keySet());
        // An upgrade stores where the new logic is.
        if (written.stream()
                .anyMatch(word -> (made.containsKey(word) || before.known(word) != null) && !mayDelegate(word))) {
            before.instances().forEach(instance -> asked.add(instance.address()));
        }
        Map<Word, Map<Artifact, Word>> logic = Maps.toMap(asked, this::logicBehind);
        Roster roster = before;
        for (Word address : asked) {
            List<String> kinds = new ArrayList<>(
                    Collections2.transform(logic.getOrDefault(address, Map.of()).keySet(), project::nameOf));
            if (made.containsKey(address)) {
                addOwnKind(made.get(address), kinds);
            }
            // Logic that was never initialised need not keep the invariants of its proxy.
            boolean isLogic =
                    made.containsKey(address) && logic.values().stream().anyMatch(each -> each.containsValue(address));
            for (String kind : kinds) {
                roster = roster.with(isLogic ? kind + "$logic" : kind, address);
            }
        }
        return roster;
    }

    /** The first kind names the address. */
    private void addOwnKind(Optional<Artifact> own, List<String> kinds) {
        if (own.isPresent()
                && (kinds.size() != 1
                        || !own.get().abi().of(Member.Kind.FUNCTION).isEmpty())) {
            kinds.add(kinds.size() == 1 ? 1 : 0, project.nameOf(own.get()));
        } else if (kinds.isEmpty()) {
            tally.note("a contract was created whose code is not in the build; its functions are not called");
            kinds.add("Unknown");
        }
    }

    private boolean mayDelegate(Word address) {
        return artifactOf(evm.code(address))
                .map(own -> !own.abi().of(Member.Kind.FALLBACK).isEmpty())
                .orElse(true);
    }

    /** The code that runs in a contract's name, and where each lies. */
    private Map<Artifact, Word> logicBehind(Word address) {
        if (!mayDelegate(address)) {
            return Map.of();
        }
        Map<Artifact, Word> logic = delegateOf(address, NO_FUNCTION);
        if (logic.isEmpty()) {
            project.endpoints().stream()
                    .filter(each -> each.member().kind() == Member.Kind.FUNCTION)
                    .forEach(each ->
                            logic.putAll(delegateOf(address, each.member().selector())));
        }
        return logic;
    }

    /** The last contract, if any, whose code such a call runs in the callee's name. */
    private Map<Artifact, Word> delegateOf(Word address, byte[] selector) {
        Map<Artifact, Word> last = new LinkedHashMap<>();
        Mark before = evm.mark();
        evm.setTracer(new Tracer() {
            @Override
            public void entered(Message message) {
                if (message.kind() == Opcode.DELEGATECALL
                        && message.target().equals(address)
                        && Bytes.indexOf(message.data(), selector) == 0) {
                    artifactOf(message.code()).ifPresent(artifact -> {
                        last.clear();
                        last.put(artifact, message.codeAddress());
                    });
                }
            }
        });
        evm.send(Request.of(STRANGER, address, Word.ZERO, selector, GAS_TO_DELEGATE));
        evm.rollBackTo(before);
        return last;
    }

    private Optional<Artifact> artifactOf(Code code) {
        return Optional.ofNullable(project.identify(code)).map(Compiled::artifact);
    }
}
