package dev.chainstep.properties.update.requirements;

import static dev.chainstep.model.update.Status.ACTIVATED;
import static dev.chainstep.model.update.Status.ACTIVATION_EXPIRED;
import static dev.chainstep.model.update.Status.APPLIED;
import static dev.chainstep.model.update.Status.APPROVED;
import static dev.chainstep.model.update.Status.BEING_ENDORSED;
import static dev.chainstep.model.update.Status.CANCELED;
import static dev.chainstep.model.update.Status.EXPIRED;
import static dev.chainstep.model.update.Status.NO_QUORUM;
import static dev.chainstep.model.update.Status.QUEUED;
import static dev.chainstep.model.update.Status.REJECTED;
import static dev.chainstep.model.update.Status.REVEALED;
import static dev.chainstep.model.update.Status.SCHEDULED;
import static dev.chainstep.model.update.Status.STABLY_APPROVED;
import static dev.chainstep.model.update.Status.STABLY_EXPIRED;
import static dev.chainstep.model.update.Status.STABLY_NO_QUORUM;
import static dev.chainstep.model.update.Status.STABLY_REJECTED;
import static dev.chainstep.model.update.Status.STABLY_REVEALED;
import static dev.chainstep.model.update.Status.STABLY_SUBMITTED;
import static dev.chainstep.model.update.Status.SUBMITTED;
import static dev.chainstep.model.update.Status.UNSUPPORTED;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.update.Status;
import dev.chainstep.properties.Narrator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The changes that one slot can make to a family of keys, and how many slots a chain of them takes at the least. */
final class StatusGraph {
    private static final int UNREACHABLE = 1000;

    static final StatusGraph COMMIT = new StatusGraph(SUBMITTED).allow(SUBMITTED, STABLY_SUBMITTED);
    static final StatusGraph SIP = proposal().allow(STABLY_REVEALED, APPROVED).allow(APPROVED, STABLY_APPROVED);
    static final StatusGraph IMPL = proposal()
            .allow(STABLY_REVEALED, APPLIED, QUEUED, BEING_ENDORSED, CANCELED, UNSUPPORTED)
            .allow(QUEUED, BEING_ENDORSED, CANCELED, UNSUPPORTED)
            .allow(BEING_ENDORSED, SCHEDULED, QUEUED, CANCELED, ACTIVATION_EXPIRED)
            .allow(SCHEDULED, ACTIVATED)
            .allow(ACTIVATED, UNSUPPORTED);

    /** The status that a key begins with. */
    private final Status first;

    private final int[][] slots = new int[Status.values().length][Status.values().length];

    private StatusGraph(Status first) {
        this.first = first;
        for (int from = 0; from < slots.length; from++) {
            Arrays.fill(slots[from], UNREACHABLE);
            slots[from][from] = 0;
        }
    }

    private static StatusGraph proposal() {
        return new StatusGraph(REVEALED)
                .allow(REVEALED, STABLY_REVEALED)
                .allow(STABLY_REVEALED, REJECTED, NO_QUORUM, EXPIRED)
                .allow(REJECTED, STABLY_REJECTED)
                .allow(NO_QUORUM, STABLY_NO_QUORUM)
                .allow(EXPIRED, STABLY_EXPIRED);
    }

    boolean reachesWithin(Status from, Status to, long elapsed) {
        int needed = slots[from.ordinal()][to.ordinal()];
        return needed < UNREACHABLE && needed <= elapsed;
    }

    List<Narrator.Edge> edges(KeyPattern keys) {
        List<Narrator.Edge> edges = new ArrayList<>();
        edges.add(new Narrator.Edge(keys, null, Shown.word(first)));
        for (Status from : Status.values()) {
            for (Status to : Status.values()) {
                if (slots[from.ordinal()][to.ordinal()] == 1) {
                    edges.add(new Narrator.Edge(keys, Shown.word(from), Shown.word(to)));
                }
            }
        }
        return edges;
    }

    private StatusGraph allow(Status from, Status... targets) {
        for (Status to : targets) {
            for (int[] paths : slots) {
                for (int end = 0; end < paths.length; end++) {
                    paths[end] = Math.min(paths[end], paths[from.ordinal()] + 1 + slots[to.ordinal()][end]);
                }
            }
        }
        return this;
    }
}
