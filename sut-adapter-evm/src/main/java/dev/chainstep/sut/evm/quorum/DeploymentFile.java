package dev.chainstep.sut.evm.quorum;

import static com.google.common.base.Preconditions.checkArgument;

import com.esaulpaugh.headlong.abi.Address;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.collect.Lists;
import dev.chainstep.model.Default;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Scalar;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.evm.Account;
import dev.chainstep.sut.evm.DevChain;
import dev.chainstep.sut.evm.Reverts;
import dev.chainstep.sut.evm.internal.abi.Hex;
import dev.chainstep.sut.evm.internal.backend.StateDump;
import dev.chainstep.sut.evm.internal.node.Rpc;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.RecordForm;
import io.vavr.control.Option;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a deployment file. It holds a private key, which no complaint may repeat, wherever it was typed. */
final class DeploymentFile {
    private static final Pattern KEY = Pattern.compile("(?:0x)?(\\p{XDigit}{64})");
    private static final Pattern PART_OF_A_KEY = Pattern.compile("\\p{XDigit}{12,}");
    private static final Pattern CUSTOM_ERROR = Pattern.compile("[\\w$]+\\(.*\\)|0x\\p{XDigit}{8}");
    private static final Pattern FIELD_NAMED = Pattern.compile("(?:unknown field \"|unknown )?(\\w+)");
    private static final long LEAST_GAS = 100_000;

    record Fields(
            Option<String> rpc,
            Option<String> state,
            Option<BackEnd> backEnd,
            HexAddress coordinator,
            HexAddress avsDirectory,
            HexAddress pauser,
            Value churnApproverKey,
            List<HexAddress> strategies,
            ShareSource shares,
            @Default("{}") Value reverts,
            Option<Long> gasLimit) {}

    enum BackEnd {
        EMBEDDED,
        NODE
    }

    sealed interface ShareSource {}

    record StandIn() implements ShareSource {}

    record Core(HexAddress strategyManager, List<HexAddress> tokenHolders) implements ShareSource {}

    record HexAddress(String text) implements Scalar {
        HexAddress {
            checkArgument(!Hex.address(text).equals(Hex.ZERO_ADDRESS), "the address is zero");
        }

        Address address() {
            return Hex.address(text);
        }
    }

    private DeploymentFile() {}

    static Deployment read(String file) {
        if (file.isBlank()) {
            throw new BadInputException("--sut evm needs a deployment file, as in --sut evm:deployment.json");
        }
        byte[] content = bytesOf(file);
        try {
            return checked(RecordForm.read(Fields.class, JsonText.parse(content)), Path.of(file));
        } catch (IllegalArgumentException e) {
            String cause = PART_OF_A_KEY.matcher(String.valueOf(e.getMessage())).replaceAll("...");
            throw new BadInputException(file + ":" + lineOf(e, content) + ": " + cause);
        }
    }

    private static byte[] bytesOf(String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            byte[] content = in.readNBytes(JsonText.MAX_CHARACTERS + 1);
            if (content.length > JsonText.MAX_CHARACTERS) {
                throw new BadInputException(file + ": past a limit: more than " + JsonText.MAX_CHARACTERS + " bytes");
            }
            return content;
        } catch (IOException e) {
            throw new BadInputException(file + ": " + FileErrors.explain(e), e);
        } catch (InvalidPathException e) {
            throw new BadInputException(file + ": " + e.getReason(), e);
        }
    }

    /** Where the parser stopped, or else the line of the field that the complaint starts with. */
    private static long lineOf(IllegalArgumentException complaint, byte[] content) {
        if (complaint.getCause() instanceof JsonProcessingException syntax && syntax.getLocation() != null) {
            return syntax.getLocation().getLineNr();
        }
        String text = new String(content, StandardCharsets.UTF_8);
        Matcher field = FIELD_NAMED.matcher(String.valueOf(complaint.getMessage()));
        int start = field.lookingAt() ? text.indexOf('"' + field.group(1) + '"') : -1;
        return Math.max(1, text.substring(0, start + 1).lines().count());
    }

    private static Deployment checked(Fields fields, Path file) {
        List<Address> strategies = addresses(fields.strategies);
        checkArgument(!strategies.isEmpty(), "strategies: the list is empty");
        checkArgument(Set.copyOf(strategies).size() == strategies.size(), "strategies: an address is listed twice");
        long gasLimit = fields.gasLimit.getOrElse(DevChain.DEFAULT_GAS_LIMIT);
        checkArgument(gasLimit >= LEAST_GAS, "gasLimit: expected at least %s", LEAST_GAS);
        return new Deployment(
                start(fields, file),
                fields.coordinator.address(),
                fields.avsDirectory.address(),
                fields.pauser.address(),
                within("churnApproverKey", () -> account(fields.churnApproverKey)),
                strategies,
                fields.shares instanceof Core core ? Optional.of(core(core, strategies.size())) : Optional.empty(),
                within("reverts", () -> reverts(fields.reverts)).orElse(MiddlewareReverts.ALL),
                gasLimit);
    }

    private static Deployment.Start start(Fields fields, Path file) {
        boolean onNode = fields.backEnd.contains(BackEnd.NODE);
        if (fields.state.isEmpty()) {
            checkArgument(fields.rpc.isDefined(), "rpc: give a node's URL here, or a state dump as \"state\"");
            return new Deployment.Node(
                    Rpc.endpoint(fields.rpc.get())
                            .orElseThrow(() -> new IllegalArgumentException(
                                    "rpc: expected an HTTP URL, such as http://127.0.0.1:8545")),
                    onNode);
        }
        checkArgument(
                fields.rpc.isEmpty() && !onNode,
                "state: a dump takes the place of a node, so leave out rpc and backEnd");
        return new Deployment.Dump(StateDump.read(within("state", () -> file.resolveSibling(fields.state.get()))));
    }

    private static Account account(Value key) {
        // Without 0x, a key of decimal digits alone would have been read as a number.
        Matcher digits = KEY.matcher(key instanceof Value.Text ? key.asText() : "");
        checkArgument(digits.matches(), "expected a private key: a string of 0x and 64 hex digits");
        return Account.ofKey(new BigInteger(digits.group(1), 16));
    }

    private static Deployment.Core core(Core core, int strategies) {
        checkArgument(
                core.tokenHolders.size() == strategies,
                "tokenHolders: expected one for each of the %s strategies, found %s",
                strategies,
                core.tokenHolders.size());
        return new Deployment.Core(core.strategyManager.address(), addresses(core.tokenHolders));
    }

    private static Reverts reverts(Value table) {
        List<String> known = Lists.transform(Rejections.ALL, Outcome::name);
        Reverts reverts = Reverts.none();
        for (Map.Entry<String, Value> entry : table.asObject().entrySet()) {
            String revert = entry.getKey();
            Outcome reason = new Outcome(entry.getValue().asText());
            checkArgument(!revert.isEmpty(), "an empty text would match every revert");
            if (!known.contains(reason.name()) && !reason.equals(Outcome.REJECTED)) {
                throw new IllegalArgumentException(Names.unknown("reason", reason.name(), known));
            }
            reverts = reverts.containing(reason, revert);
            if (CUSTOM_ERROR.matcher(revert).matches()) {
                reverts = withCustomError(reverts, reason, revert);
            }
        }
        return reverts;
    }

    private static Reverts withCustomError(Reverts reverts, Outcome reason, String error) {
        try {
            return reverts.error(reason, error.replace(", ", ","));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "\"" + error + "\" is not the signature of an error; give types alone, as in Full(uint8,address)",
                    e);
        }
    }

    private static List<Address> addresses(List<HexAddress> texts) {
        return texts.stream().map(HexAddress::address).toList();
    }

    private static <T> T within(String field, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(field + ": " + e.getMessage(), e);
        }
    }
}
