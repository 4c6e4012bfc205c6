package dev.chainstep.properties.quorum;

import static dev.chainstep.properties.quorum.Scripts.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.QuorumOperation.SetMinimumStake;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.rules.QuorumModel;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.quorum.requirements.QuorumRequirements;
import dev.chainstep.simulator.quorum.QuorumNodes;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each invariant, alone and without the model, passes an honest step and fails the same step with one lie in it. */
class QuorumRequirementsTest {
    /** Quorum 0 is full with operators 0 and 1, quorum 1 has operator 0, and the past keys show block 1 in block 2. */
    private static final List<Operation> OPENING = List.of(
            quorum(2, 5),
            quorum(3, 0),
            deposit(0, 10),
            deposit(1, 20),
            deposit(2, 30),
            register(0, 0, 1),
            register(1, 0),
            new LookBack(1),
            new Tick(1));

    private static final Value OTHER_POINT =
            CurvePoint.ofSecret(BigInteger.valueOf(99)).value();
    private static final Operation TICK = new Tick(1);

    private record Lie(
            String requirement,
            List<Operation> steps,
            String key,
            @Nullable Object shown) {}

    private static Lie lie(String requirement, String key, @Nullable Object shown, Operation... steps) {
        return new Lie(requirement, List.of(steps), key, shown);
    }

    private static final List<Lie> LIES = List.of(
            lie("Q1", "quorum/1/operators", List.of(0, 3), register(2, 1)),
            lie("Q1", "operator/1/quorums", List.of(0, 1), TICK),
            lie("Q1", "quorum/1/operators", List.of(0, 0), TICK),
            lie("Q1", "operator/0/quorums", List.of(1, 0), TICK),
            lie("Q1", "quorum/0/operatorCount", 1, TICK),
            lie("Q2", "quorum/1/totalStake", 41, register(2, 1)),
            lie("Q2", "quorum/0/operators", List.of(0), TICK),
            lie("Q3", "quorum/1/apk", OTHER_POINT, register(2, 1)),
            lie("Q3", "quorum/1/apk", List.of(1, 3), TICK),
            lie("Q3", "operator/1/pubkey", OTHER_POINT, TICK),
            lie("Q4", "operator/1/inAvs", true, deregister(1, 0)),
            lie("Q4", "operator/1/status", "registered", deregister(1, 0)),
            lie("Q4", "operator/2/id", null, register(2, 1)),
            lie("Q5", "operator/2/pubkey", OTHER_POINT, register(2, 1)),
            lie("Q5", "operator/3/id", CurvePoint.GENERATOR.hash(), TICK),
            lie("Q6", "quorumCount", 193, quorum(1, 0)),
            lie("Q6", "quorum/0/updatedAt", 4, TICK),
            lie(
                    "Q6",
                    "quorum/0/strategies",
                    Collections.nCopies(2, quorum(1, 0).strategies().get(0)),
                    TICK),
            lie("Q7", "past/operator/1/quorums", List.of(), TICK),
            lie("Q7", "past/operator/2/quorums", "error", register(2, 1)),
            lie("Q7", "past/quorum/0/totalStake", 31, TICK),
            lie("Q7", "past/quorum/0/apkHash", QuorumKeys.ZERO_APK_HASH, TICK),
            lie("Q8", "operator/3/shares/0", 1, withdraw(3, 1)),
            lie("Q8", "quorum/0/totalStake", 1, register(2, 1)),
            lie("Q8", "operator/1/inAvs", null, register(2, 1)),
            lie("Q8", "paused", 1, TICK),
            lie("Q9", "operator/1/id", null, deregister(1, 0)),
            lie("Q9", "operator/1/status", "never-registered", deregister(1, 0)),
            lie("Q10", "quorum/1/stake/2", 29, register(2, 1)),
            lie("Q10", "quorum/1/operators", List.of(2, 0), register(2, 1)),
            lie("Q10", "operator/2/quorums", List.of(0, 1), register(2, 1)),
            lie("Q10", "quorum/1/minimumStake", 31, register(2, 1)),
            lie("Q11", "quorum/0/operators", List.of(1, 2), churn(2, 0, 0)),
            lie("Q11", "operator/0/quorums", List.of(), churn(2, 0, 0)),
            lie("Q11", "quorum/0/totalStake", 60, churn(2, 0, 0)),
            lie("Q12", "quorum/0/totalStake", 5, deposit(1, 5), eject(1, 0)),
            lie("Q12", "quorum/0/apk", OTHER_POINT, deregister(1, 0)),
            lie("Q12", "operator/0/quorums", List.of(), withdraw(0, 6), update(0)),
            lie("Q13", "operator/0/shares/0", 12, deposit(0, 1)),
            lie("Q13", "quorum/0/stake/0", 11, deposit(0, 1)),
            lie("Q13", "quorum/0/weight/0", 9, deposit(0, 1)),
            lie("Q14", "quorum/0/stake/0", 10, deposit(0, 1), update(0)),
            lie("Q14", "quorum/0/totalStake", 30, deposit(0, 1), update(0)),
            lie("Q14", "quorum/0/operators", List.of(), withdraw(0, 6), update(0)),
            lie("Q14", "quorum/0/operators", List.of(1, 0), deposit(0, 1), update(0)),
            lie("Q15", "quorum/0/minimumStake", 6, update(0)),
            lie("Q16", "quorum/0/stake/0", null, new SetMinimumStake(new QuorumId(0), BigInteger.valueOf(11), true)),
            lie("Q17", "quorum/0/operatorCount", 3, churn(2, 0, 0)),
            lie("Q18", "past/quorum/0/totalStake", 10, deregister(1, 0)),
            lie("Q18", "past/quorum/0/stake/0", 11, new LookBack(2), deposit(0, 1), update(0), TICK, new LookBack(1)));

    @TestFactory
    Stream<DynamicTest> aLieBreaksItsRequirement() {
        return LIES.stream()
                .map(lie -> DynamicTest.dynamicTest(lie.toString(), () -> {
                    play(lie, new Observation());
                    assertThatThrownBy(() -> play(lie, new Observation().put(lie.key, lie.shown)))
                            .isInstanceOf(AssertionError.class)
                            .hasMessageContaining(lie.requirement + " ");
                }));
    }

    @Test
    void everyRequirementHasALie() {
        assertThat(LIES.stream().map(Lie::requirement).distinct())
                .containsExactlyElementsOf(Lists.transform(QuorumRequirements.all(), Requirement::id));
    }

    private static void play(Lie lie, Observation falsehood) {
        List<Operation> steps = ImmutableList.copyOf(Iterables.concat(OPENING, lie.steps));
        Lockstep<QuorumState> lockstep = Suite.ofConfig(new QuorumModel(), CONFIG)
                .withRequirements(Iterables.find(
                        QuorumRequirements.all(),
                        requirement -> requirement.id().equals(lie.requirement)))
                .withoutModelComparison()
                .withSut(() -> new Liar(steps.size(), falsehood))
                .start(CONFIG);
        steps.forEach(lockstep::perform);
    }

    /** The built-in node, except for what it shows after the last step. */
    private static final class Liar implements Sut<QuorumConfig> {
        private final Sut<QuorumConfig> node = new QuorumNodes().create(Set.of());
        private final Observation falsehood;
        private int stepsLeft;

        Liar(int steps, Observation falsehood) {
            stepsLeft = steps;
            this.falsehood = falsehood;
        }

        @Override
        public void start(QuorumConfig config) throws Exception {
            node.start(config);
        }

        @Override
        public Reply perform(Operation operation) throws Exception {
            stepsLeft--;
            return Reply.of(node.perform(operation).outcome());
        }

        @Override
        public Observation observe() throws Exception {
            Observation shown = node.observe();
            if (stepsLeft == 0) {
                falsehood.forEach(shown::put);
            }
            return shown;
        }
    }
}
