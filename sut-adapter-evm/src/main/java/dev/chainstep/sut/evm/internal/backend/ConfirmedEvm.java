package dev.chainstep.sut.evm.internal.backend;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.Mark;
import dev.chainstep.evm.internal.state.Place;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.internal.node.Head;
import dev.chainstep.sut.evm.internal.node.Rpc;
import dev.chainstep.sut.evm.internal.node.Wire;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Does everything both in process and on anvil. Where the two disagree the fault is Chainstep's, and there is no verdict. */
public final class ConfirmedEvm implements Evm {
    public static final String PROPERTY = "chainstep.confirmOn";

    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final int LONGEST_SHOWN = 400;

    private record Marks(Mark embedded, Object node) {}

    private final EmbeddedEvm embedded;
    private final NodeEvm node;
    private long confirmed;

    private ConfirmedEvm(EmbeddedEvm embedded, NodeEvm node) {
        this.embedded = embedded;
        this.node = node;
    }

    public static boolean isAsked() {
        return System.getProperty(PROPERTY) != null;
    }

    /** The back end itself, unless the user has asked for confirmation. */
    public static Evm ifAsked(EmbeddedEvm embedded) {
        if (!isAsked()) {
            return embedded;
        }
        URI uri = Rpc.endpoint(System.getProperty(PROPERTY))
                .orElseThrow(() -> new BadInputException(
                        "--confirm-on needs the HTTP URL of an anvil, such as http://127.0.0.1:8545"));
        return of(embedded, new Rpc(uri, TIMEOUT));
    }

    /** Takes the node, and copies to it all that has been written in process so far. */
    public static ConfirmedEvm of(EmbeddedEvm embedded, Rpc rpc) {
        NodeEvm node = NodeEvm.take(rpc);
        try {
            requireSameStart(embedded.origin(), node);
            node.put(embedded.state().changesSince(null));
            Stream.of(BlockField.values()).forEach(field -> node.set(field, embedded.get(field)));
            return new ConfirmedEvm(embedded, node);
        } catch (RuntimeException e) {
            node.close();
            throw e;
        }
    }

    private static void requireSameStart(Origin origin, NodeEvm node) {
        boolean forked = origin.source() != Source.EMPTY;
        Head head = node.head();
        if (!head.get(BlockField.NUMBER).equals(forked ? origin.latest().get(BlockField.NUMBER) : Word.ZERO)
                || !head.get(BlockField.CHAIN_ID).equals(origin.latest().get(BlockField.CHAIN_ID))
                || !head.fork().equals(Optional.of(origin.fork()))) {
            throw new NoVerdictException("cannot confirm on " + node + ": it must be "
                    + (forked
                            ? "the node of the deployment, or a fork of it at the same block"
                            : "a fresh anvil, started with no options"));
        }
    }

    @Override
    public Receipt send(Request request) {
        Mark before = embedded.mark();
        Receipt ours = embedded.send(request);
        Map<Place, Object> changes = embedded.state().changesSince(before);
        if (!request.limitsCode()) {
            // Set-up is exempt from limits that the node keeps.
            node.put(changes);
            return ours;
        }
        NodeEvm.Effect theirs = node.perform(request);
        compare(ours, theirs.receipt());
        if (!changes.equals(theirs.changes())) {
            Place place = Sets.symmetricDifference(
                            changes.entrySet(), theirs.changes().entrySet())
                    .iterator()
                    .next()
                    .getKey();
            compare(
                    ours,
                    "the " + place,
                    changes.getOrDefault(place, "unchanged"),
                    theirs.changes().getOrDefault(place, "unchanged"));
        }
        return ours;
    }

    @Override
    public Receipt call(Request request) {
        Receipt ours = embedded.call(request);
        compare(ours, node.call(request));
        return ours;
    }

    @Override
    public List<Reading> callAll(List<Request> views) {
        List<Reading> ours = embedded.callAll(views);
        List<Reading> theirs = node.callAll(views);
        for (int i = 0; i < ours.size(); i++) {
            compareEnds(ours.get(i).receipt(), theirs.get(i).receipt());
        }
        return theirs;
    }

    private void compare(Receipt ours, Receipt theirs) {
        compareEnds(ours, theirs);
        compare(ours, "the gas used", ours.gasUsed(), theirs.gasUsed());
        compare(ours, "the logs", ours.logs(), theirs.logs());
    }

    private void compareEnds(Receipt ours, Receipt theirs) {
        compare(ours, "the status", endOf(ours), endOf(theirs));
        compare(ours, "the output", Wire.hex(ours.output()), Wire.hex(theirs.output()));
        confirmed++;
    }

    /** No contract can tell one exceptional halt from another, and where two are due, EVMs differ on which is first. */
    private static String endOf(Receipt receipt) {
        return receipt.status().isExceptionalHalt()
                ? "an exceptional halt"
                : receipt.status().name();
    }

    private void compare(Receipt of, String what, Object ours, Object theirs) {
        if (!ours.equals(theirs)) {
            throw new NoVerdictException("a fault in Chainstep, not in the contracts: after a call to "
                    + of.target().toAddressString() + ", the embedded EVM and " + node + " disagree on " + what + ": "
                    + Ascii.truncate(ours.toString(), LONGEST_SHOWN, "...") + " against "
                    + Ascii.truncate(theirs.toString(), LONGEST_SHOWN, "..."));
        }
    }

    @Override
    public List<Word> calledBy(Request request, byte[] prefix) {
        return embedded.calledBy(request, prefix);
    }

    @Override
    public Code code(Word account) {
        return embedded.code(account);
    }

    @Override
    public Word balance(Word account) {
        return embedded.balance(account);
    }

    @Override
    public void setBalance(Word account, Word wei) {
        embedded.setBalance(account, wei);
        node.setBalance(account, wei);
    }

    @Override
    public Word get(BlockField field) {
        return embedded.get(field);
    }

    @Override
    public void set(BlockField field, Word value) {
        embedded.set(field, value);
        node.set(field, value);
    }

    @Override
    public Object mark() {
        return new Marks(embedded.mark(), node.mark());
    }

    @Override
    public void rollBackTo(Object mark) {
        embedded.rollBackTo(((Marks) mark).embedded);
        node.rollBackTo(((Marks) mark).node);
    }

    @Override
    public List<String> notes() {
        return List.of("no call of the embedded EVM: " + node + " confirmed all " + confirmed);
    }

    @Override
    public void close() {
        node.close();
    }

    @Override
    public String toString() {
        return embedded.toString();
    }
}
