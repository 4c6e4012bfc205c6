package dev.chainstep.simulator.quorum;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.quorum.QuorumKeys;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps each quorum's ordered member list, as a history of its length and one of each position. */
final class IndexRegistry {
    private record Row(History<Integer> count, Mapping<History<Integer>> operatorAt, Mapping<Slot<Integer>> indexOf) {}

    private final Mapping<Row> rows;

    IndexRegistry(Chain chain) {
        // Every change of a list also writes its count, so only that needs watching.
        rows = new Mapping<>(quorum -> new Row(
                chain.history(
                        QuorumKeys.PAST_OPERATORS.key(quorum),
                        QuorumKeys.OPERATORS.key(quorum),
                        QuorumKeys.OPERATOR_COUNT.key(quorum)),
                new Mapping<>(index -> new History<>(chain, affected -> {})),
                new Mapping<>(operator -> chain.slot(0))));
    }

    int count(int quorum) {
        return rows.at(quorum).count.latest();
    }

    /** The members at the end of a block; null if the quorum did not exist yet. */
    int @Nullable [] membersAt(int quorum, long block) {
        Row row = rows.at(quorum);
        Integer count = row.count.at(block);
        if (count == null) {
            return null;
        }
        int[] members = new int[count];
        Arrays.setAll(members, index -> requireNonNull(row.operatorAt.at(index).at(block)));
        return members;
    }

    void initializeQuorum(int quorum) {
        rows.at(quorum).count.write(0);
    }

    void register(int operator, int quorum) {
        int index = count(quorum);
        rows.at(quorum).count.write(index + 1);
        assign(rows.at(quorum), operator, index);
    }

    void deregister(int operator, int quorum) {
        Row row = rows.at(quorum);
        int lastIndex = count(quorum) - 1;
        row.count.write(lastIndex);
        assign(
                row,
                row.operatorAt.at(lastIndex).latest(),
                row.indexOf.at(operator).get());
    }

    private static void assign(Row row, int operator, int index) {
        row.operatorAt.at(index).write(operator);
        row.indexOf.at(operator).set(index);
    }
}
