package dev.chainstep.simulator.quorum;

import static dev.chainstep.simulator.quorum.Revert.require;

import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.Proof;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.Rejections;
import io.vavr.collection.HashSet;
import io.vavr.collection.Set;
import java.util.Optional;

/** Keeps the operators' public keys, and the history of each quorum's aggregate key. */
final class KeyRegistry {
    /** An aggregate key and what its history records of it. */
    record Aggregate(CurvePoint key, Value hash) {}

    private final Mapping<Slot<Optional<CurvePoint>>> publicKeys;
    private final Slot<Set<CurvePoint>> takenKeys;
    private final Mapping<History<Aggregate>> aggregates;

    KeyRegistry(Chain chain) {
        publicKeys = new Mapping<>(
                operator -> chain.slot(Optional.empty(), QuorumKeys.PUBKEY.key(operator), QuorumKeys.ID.key(operator)));
        takenKeys = chain.slot(HashSet.empty());
        aggregates = new Mapping<>(
                quorum -> chain.history(QuorumKeys.PAST_APK_HASH.key(quorum), QuorumKeys.APK.key(quorum)));
    }

    Optional<CurvePoint> publicKey(int operator) {
        return publicKeys.at(operator).get();
    }

    History<Aggregate> aggregate(int quorum) {
        return aggregates.at(quorum);
    }

    void initializeQuorum(int quorum) {
        aggregate(quorum).write(new Aggregate(CurvePoint.INFINITY, QuorumKeys.ZERO_APK_HASH));
    }

    void registerKey(int operator, CurvePoint key, Proof proof) {
        require(!key.equals(CurvePoint.INFINITY), Rejections.ZERO_KEY);
        require(!takenKeys.get().contains(key), Rejections.KEY_TAKEN);
        require(proof == Proof.VALID, Rejections.BAD_KEY_PROOF);
        publicKeys.at(operator).set(Optional.of(key));
        takenKeys.set(takenKeys.get().add(key));
    }

    void register(int operator, int quorum) {
        write(quorum, aggregate(quorum).latest().key.plus(publicKey(operator).orElseThrow()));
    }

    void deregister(int operator, int quorum) {
        write(quorum, aggregate(quorum).latest().key.minus(publicKey(operator).orElseThrow()));
    }

    private void write(int quorum, CurvePoint key) {
        aggregate(quorum).write(new Aggregate(key, key.shortHash()));
    }
}
