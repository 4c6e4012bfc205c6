package dev.chainstep.sut.evm.contracts.internal.exhibit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.esaulpaugh.headlong.abi.Tuple;
import com.esaulpaugh.headlong.abi.TupleType;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.state.Log;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Key;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Failure.Difference;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.build.Artifact;
import dev.chainstep.sut.evm.contracts.internal.chain.AbiSchemas;
import dev.chainstep.sut.evm.contracts.internal.chain.Client;
import dev.chainstep.sut.evm.contracts.internal.chain.Effect;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import dev.chainstep.sut.evm.contracts.internal.chain.Stop;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import dev.chainstep.sut.evm.contracts.internal.chain.Transcript;
import dev.chainstep.sut.evm.contracts.internal.chain.Views;
import dev.chainstep.sut.evm.contracts.internal.chain.Violation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** Writes the trace that a client has just run as a test for {@code forge test}, which needs no library. */
public final class FoundryTest {
    private static final String PANIC = "keccak256(out) != keccak256(abi.encodeWithSignature(\"Panic(uint256)\", 1))";

    private final Client client;
    private final Project project;
    private final Roster roster;
    private final String name;
    private final List<String> steps = new ArrayList<>();
    private boolean needsSpy;

    /**
     * How the test ends.
     *
     * @param call a view or an invariant to call at the end; null if the last step shows the failure itself
     * @param before a statement that precedes the last call
     */
    private record Check(@Nullable Invocation call, String before, String condition) {}

    /** @param stem the name of its file */
    public FoundryTest(Client client, String stem) {
        this.client = client;
        project = client.testbed().project();
        roster = client.testbed().roster();
        name = "Replay_" + Solidity.identifier(stem);
    }

    /**
     * Empty if the failure is of a kind that forge cannot see.
     *
     * @param views the calls that the keys of the observation come from
     */
    public Optional<String> of(Failure failure, Map<Key, Views.Reading> views) {
        Optional<Check> check = client.violations().isEmpty()
                ? failure.differences().stream()
                        .flatMap(each -> checkOf(each, views).stream())
                        .findFirst()
                : Optional.of(checkOf(client.violations().get(0)));
        return check.map(last -> write(last, failure.property() + ": " + failure.message()));
    }

    private Check checkOf(Violation violation) {
        Invocation call = violation.call().endpoint().isInvariant() ? violation.call() : null;
        Stop failed = violation.effect().failedAssert();
        if (failed == null) {
            String isTrue = "(out.length == 0 || abi.decode(out, (bool)))";
            return new Check(call, "", (call == null ? "!ok || " : "ok && ") + isTrue);
        } else if (failed == violation.effect().stop() && failed.isPanicOfAssert()) {
            return new Check(call, "", call == null ? PANIC : "ok");
        }
        needsSpy = true;
        return new Check(
                call, "new Spy().spyOn(" + party(failed.message().target()) + ");", "!vm.envBool(\"" + name + "\")");
    }

    private Optional<Check> checkOf(Difference difference, Map<Key, Views.Reading> views) {
        Views.Reading view = views.get(Key.of(difference.subject()));
        if (view != null) {
            return Optional.of(new Check(view.call(), "", returns(view.call(), view.effect(), difference.expected())));
        } else if (!(Iterables.getLast(client.transcript().entries(), null) instanceof Transcript.Sent last)) {
            return Optional.empty();
        } else {
            return Optional.ofNullable(
                    switch (difference.subject()) {
                        case "outcome" ->
                            new Check(
                                    null,
                                    "",
                                    last.effect().ok()
                                            ? "!ok"
                                            : Value.of(Outcome.OK.name()).equals(difference.expected())
                                                    ? "ok"
                                                    : "!ok && " + differs(last.effect()));
                        case "result" ->
                            new Check(null, "", returns(last.call(), last.effect(), difference.expected()));
                        case "error" -> new Check(null, "", differs(last.effect()));
                        case "events" ->
                            new Check(
                                    null,
                                    "vm.recordLogs();",
                                    "keccak256(recordedLogs()) != "
                                            + digestOf(last.effect().receipt().logs()));
                        default -> null;
                    });
        }
    }

    /** That it returns what was expected; or, if that is no value of its types, something else than it did. */
    private String returns(Invocation call, Effect seen, @Nullable Value expected) {
        Member function = call.endpoint().member();
        boolean single = function.outputs().fields().size() == 1;
        try {
            Object results =
                    AbiSchemas.read(single ? function.outputs().part(0) : function.outputs(), Value.from(expected));
            byte[] output = function.encodeResults(single ? List.of(results) : List.copyOf((List<?>) results), roster);
            return "ok && keccak256(out) == keccak256(" + Solidity.hex(output) + ")";
        } catch (IllegalArgumentException | Roster.Absent e) {
            return differs(seen);
        }
    }

    private static String differs(Effect seen) {
        return "(ok != " + seen.ok() + " || keccak256(out) != keccak256("
                + Solidity.hex(seen.receipt().output()) + "))";
    }

    private static Bytes digestOf(List<Log> logs) {
        Tuple[] encodable = logs.stream()
                .map(log -> Tuple.of(
                        log.topics().stream().map(Word::toBytes).toArray(byte[][]::new),
                        log.data(),
                        log.address().toBigInteger()))
                .toArray(Tuple[]::new);
        return Bytes.of(Keccak.of(TupleType.parse("((bytes32[],bytes,uint160)[])")
                        .encode(Tuple.singleton(encodable))
                        .array())
                .toBytes());
    }

    private String write(Check check, String failure) {
        deploy();
        List<Transcript.Entry> entries = client.transcript().entries();
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i) instanceof Transcript.Sent sent) {
                send(sent.call(), check.call() == null && i == entries.size() - 1 ? check.before() : "");
            } else if (entries.get(i) instanceof Transcript.Passed now) {
                steps.add("setClock(" + now.timestamp() + ", " + now.block() + ");");
            }
        }
        if (check.call() != null) {
            send(check.call(), check.before());
        }
        steps.add("require(" + check.condition() + ", " + Solidity.string(failure) + ");");
        String addresses = Stream.concat(
                        Senders.ADDRESSES.keySet().stream(),
                        roster.instances().map(each -> each.party()).toJavaStream())
                .map(party -> "    address constant " + Solidity.party(party) + " = "
                        + Solidity.address(roster.addressOf(party)) + ";")
                .collect(Collectors.joining("\n"));
        return new StringSubstitutor(Map.of(
                        "name",
                        name,
                        "failure",
                        Solidity.comment(failure),
                        "gas",
                        Testbed.GAS,
                        "addresses",
                        addresses,
                        "steps",
                        steps.stream()
                                .map(step -> step.isEmpty() ? "" : "        " + step)
                                .collect(Collectors.joining("\n"))))
                .setDisableSubstitutionInValues(true)
                .replace(template("Replay.sol") + (needsSpy ? template("Spy.sol") : ""));
    }

    private void deploy() {
        Artifact main = project.main();
        String file = main.source().substring(main.source().lastIndexOf('/') + 1) + ":" + main.name();
        // By its file's name alone it is found in any layout of the project.
        boolean isAmbiguous = project.build().artifacts().stream()
                .anyMatch(other -> other != main && other.fullName().endsWith("/" + file));
        steps.add("setClock(" + Testbed.FIRST_SECOND + ", " + Testbed.FIRST_BLOCK + ");");
        steps.add("vm.etch(mallory, type(Mallory).runtimeCode);");
        Senders.ADDRESSES.keySet().forEach(sender -> steps.add("vm.deal(" + sender + ", " + Senders.WEALTH + ");"));
        steps.add("// "
                + Solidity.comment("new " + main.name()
                        + client.testbed()
                                .wording()
                                .show(
                                        main.abi().constructor().inputs(),
                                        client.deployment().arguments())));
        steps.add((project.setUp().isPresent() ? "address main = " : "") + "deploy("
                + Solidity.string(isAmbiguous ? main.fullName() : file) + ", "
                + client.deployment().value() + ", "
                + Solidity.hex(client.testbed().constructorArguments(client.deployment())) + ");");
        if (project.setUp().isPresent()) {
            steps.add("vm.prank(deployer, deployer);");
            steps.add("(ok,) = main.call(abi.encodeWithSignature(\"setUp()\"));");
        }
        steps.add("");
    }

    private void send(Invocation call, String before) {
        Invocation callback = call.callback();
        if (!before.isEmpty()) {
            steps.add(before);
        }
        if (call.isRefused()) {
            steps.add("Mallory(payable(mallory)).refuse();");
        } else if (callback != null) {
            steps.add("Mallory(payable(mallory)).callBack(" + partsOf(callback) + ");");
        }
        steps.add("send(" + call.from() + ", " + partsOf(call) + ");");
        if (callback != null || call.isRefused()) {
            steps.add("Mallory(payable(mallory)).rest();");
        }
    }

    private String partsOf(Invocation call) {
        String data = Solidity.data(call, roster);
        if (data.startsWith("hex")) {
            steps.add("// " + Solidity.comment(client.testbed().wording().call(call)));
        }
        return Solidity.party(call.to()) + ", " + call.value() + ", " + data;
    }

    private String party(Word address) {
        return Solidity.party(roster.partyAt(address.toBigInteger()));
    }

    private static String template(String file) {
        try {
            return Resources.toString(Resources.getResource(FoundryTest.class, file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
