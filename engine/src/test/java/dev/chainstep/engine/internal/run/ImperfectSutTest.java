package dev.chainstep.engine.internal.run;

import static dev.chainstep.engine.internal.run.SearchTest.only;
import static dev.chainstep.engine.internal.run.Vault.options;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.engine.internal.run.VaultNode.Bug;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ImperfectSutTest {
    /** Passes everything on to a right node. */
    private static class Wrapper implements Sut<Vault.Config> {
        final VaultNode node = new VaultNode();

        @Override
        public void start(Vault.Config config) {
            node.start(config);
        }

        @Override
        public Reply perform(Operation operation) throws Exception {
            return node.perform(operation);
        }

        @Override
        public Observation observe() {
            return node.observe();
        }
    }

    private static SystemResult run(Supplier<Wrapper> sut, RunOptions options) {
        return Vault.suite().withSut(sut::get).run(options);
    }

    @Test
    void whatAPartialSutLeavesOutIsNamedAndRaisesNoAlarm() {
        SystemResult result = run(
                () -> new Wrapper() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return super.perform(operation).outcome().isOk() ? Reply.ok() : Reply.rejected();
                    }

                    @Override
                    public Support support() {
                        return Support.DEFAULT.taking("deposit", "tick").observing("slot");
                    }
                },
                options());
        assertThat(result.passed()).isTrue();
        assertThat(result.coverage().outcomes()).containsOnlyKeys("deposit", "tick");
        assertThat(result.toString()).doesNotContain("never tried");
        assertThat(result.toString())
                .contains(
                        "does not take withdraw, rollback, restart",
                        "does not report lock/*",
                        "gave no reason",
                        "never exercised: V1");
    }

    private static SystemResult runSupporting(Support support) {
        return run(
                () -> new Wrapper() {
                    @Override
                    public Support support() {
                        return support;
                    }
                },
                options());
    }

    @Test
    void aTypoThatLeavesSomethingUncheckedGivesNoVerdict() {
        assertThat(runSupporting(Support.DEFAULT.observing("slot", "locks/*")).noVerdict())
                .isEqualTo("the SUT lists an unknown key pattern \"locks/*\"; did you mean \"lock/*\"?");
        assertThat(runSupporting(Support.DEFAULT.taking("deposit", "withdrw", "tick"))
                        .noVerdict())
                .contains("did you mean \"withdraw\"?");
    }

    @Test
    void namesFromAnotherSystemAreNoTypos() {
        assertThat(runSupporting(Support.DEFAULT
                                .taking("deposit", "deposits", "liquidate", "tick")
                                .observing("slot", "slots", "price/*"))
                        .passed())
                .isTrue();
    }

    @Test
    void aPatternThatMatchesNothingIsNamed() {
        Support support = Support.DEFAULT.observing("slot", "lock/1", "lock/**", "**", "locks/*", "lock", "slot/**");
        assertThat(runSupporting(support).unchecked())
                .filteredOn(gap -> gap.endsWith("matches no key of the model"))
                .satisfiesExactly(
                        gap -> assertThat(gap).contains("reports locks/*,"),
                        gap -> assertThat(gap).contains("reports lock,"),
                        gap -> assertThat(gap).contains("reports slot/**,"));
    }

    @Test
    void aDeclinedConfigIsDrawnAgainButNotForEver() {
        Function<Long, Supplier<Wrapper>> takingOnly = delay -> () -> new Wrapper() {
            @Override
            public void start(Vault.Config config) {
                if (config.delay() != delay) {
                    throw new DeclinedException("the delay is fixed");
                }
                super.start(config);
            }
        };
        assertThat(run(takingOnly.apply(3L), options()).toString()).contains("passed 200 traces", "declined");
        assertThat(run(takingOnly.apply(99L), options()).noVerdict()).contains("the delay is fixed");
    }

    @Test
    void aSutThatThrowsIsShrunkLikeAnyFailure() {
        Finding finding = only(Vault.with(Bug.THROWS).run(options()));
        assertThat(finding.length()).isEqualTo(4);
        assertThat(finding.text())
                .contains("sut-error broken at step 4", "IllegalStateException: out of room", "VaultNode.execute");
    }

    @Test
    void aSutThatCannotStartGivesNoVerdict() {
        SystemResult result = Vault.suite()
                .withSut(() -> {
                    throw new IOException("no such node");
                })
                .run(options());
        assertThat(result.noVerdict()).contains("could not start", "no such node");
    }

    @Test
    void aHangInThisJvmIsReportedUnshrunk() {
        Finding finding = only(run(
                () -> new Wrapper() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        if (operation instanceof Vault.Withdraw) {
                            new CountDownLatch(1).await();
                        }
                        return super.perform(operation);
                    }
                },
                options().withStepTimeout(Duration.ofMillis(500))));
        assertThat(finding.text()).contains("The SUT hung", "not shrunk");
        assertThat(finding.evidence().operations()).last().isInstanceOf(Vault.Withdraw.class);
    }

    @Test
    void aFailureThatDoesNotRepeatIsFlakyAndKeepsItsWholeTrace() {
        AtomicInteger calls = new AtomicInteger();
        Finding finding = only(run(
                () -> new Wrapper() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return calls.incrementAndGet() == 40 ? Reply.rejected("busy") : super.perform(operation);
                    }
                },
                options()));
        assertThat(finding.flaky()).isTrue();
        assertThat(finding.length()).isEqualTo(40);
    }

    @Test
    void aRollbackThatRestoresTheWrongObservationBreaksC1() {
        Finding finding = only(run(
                () -> new Wrapper() {
                    @Override
                    public Reply perform(Operation operation) throws Exception {
                        return operation instanceof ChainOperation ? Reply.ok() : super.perform(operation);
                    }

                    @Override
                    public Support support() {
                        return Support.DEFAULT.withRollback();
                    }
                },
                options()));
        assertThat(finding.property()).isEqualTo("C1");
        assertThat(finding.evidence().operations()).hasSize(2).last().isEqualTo(new ChainOperation.Rollback(1));
    }
}
