package example;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The system under test: a timelocked multisig wallet. It knows nothing of Chainstep. */
public final class Wallet {
    private static final boolean BUG = Boolean.getBoolean("bug");

    public static final class Revert extends Exception {
        Revert(String reason) {
            super(reason);
        }
    }

    private static final class Proposal {
        final Set<Long> approvers = new HashSet<>();
        long timelockStart;
        String status = "pending";
    }

    private final int threshold;
    private final int delay;
    private final Map<String, Proposal> proposals = new HashMap<>();
    private long block;

    public Wallet(int threshold, int delay) {
        this.threshold = threshold;
        this.delay = delay;
    }

    /** Returns the new proposal's id, which a caller cannot predict. */
    public String propose() {
        String id = "0x%08x".formatted((proposals.size() + 1) * 0x9e3779b1);
        Proposal proposal = new Proposal();
        proposal.timelockStart = block;
        proposals.put(id, proposal);
        return id;
    }

    public void approve(String id, long owner) throws Revert {
        Proposal proposal = find(id, "pending");
        proposal.approvers.add(owner);
        if (proposal.approvers.size() >= threshold) {
            proposal.status = "queued";
            if (!BUG) { // The planted bug: the timelock runs from the proposal, not from the last approval.
                proposal.timelockStart = block;
            }
        }
    }

    public void execute(String id) throws Revert {
        Proposal proposal = find(id, "queued");
        if (block < proposal.timelockStart + delay) {
            throw new Revert("timelocked");
        }
        if (block % 5 == 4) { // Stands for the contract that is called, which has rules of its own.
            throw new Revert("call-failed");
        }
        proposal.status = "executed";
    }

    public void mine(long blocks) {
        block += blocks;
    }

    public Map<String, String> statuses() {
        Map<String, String> statuses = new TreeMap<>();
        proposals.forEach((id, proposal) -> statuses.put(id, proposal.status));
        return statuses;
    }

    private Proposal find(String id, String status) throws Revert {
        Proposal proposal = proposals.get(id);
        if (proposal == null || !proposal.status.equals(status)) {
            throw new Revert("not-" + status);
        }
        return proposal;
    }
}
