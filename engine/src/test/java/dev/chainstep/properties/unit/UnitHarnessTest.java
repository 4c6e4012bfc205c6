package dev.chainstep.properties.unit;

import static dev.chainstep.properties.unit.UnitProperty.B1;
import static dev.chainstep.properties.unit.UnitProperty.B10;
import static dev.chainstep.properties.unit.UnitProperty.B2;
import static dev.chainstep.properties.unit.UnitProperty.B3;
import static dev.chainstep.properties.unit.UnitProperty.B4;
import static dev.chainstep.properties.unit.UnitProperty.B5;
import static dev.chainstep.properties.unit.UnitProperty.B6;
import static dev.chainstep.properties.unit.UnitProperty.B9;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Sets;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.unit.Interest.Flaw;
import dev.chainstep.properties.unit.UnitSummary.Verdict;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.WorkUnit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitHarnessTest {
    static final Fixture ACCOUNTS = Interest.accounts(List.of(1, 2, 70, 130, 131, 255, 300));

    static UnitHarness<Fixture> harness(WorkUnit.Factory units) {
        return UnitHarness.of("interest", Interest.LAYOUT, units)
                .withoutSaving()
                .withSeed(1)
                .printingTo(summary -> {});
    }

    static UnitHarness<Fixture> harness(Flaw flaw) {
        return harness(Interest.with(flaw)).crashingAt(1, 2, 4);
    }

    private static Arbitrary<Fixture> generated() {
        return Arbitraries.integers().between(0, 600).list().ofMaxSize(20).map(Interest::accounts);
    }

    private static Set<String> accountsOf(UnitFailure failure) {
        return Sets.filter(failure.fixture().field("state").asObject().keySet(), key -> key.startsWith("balance/"));
    }

    @Test
    void aSoundUnitHoldsAtEveryCrashPointOfAllNineCounts() {
        UnitSummary summary = harness(Interest.with(Flaw.NONE)).check(ACCOUNTS);

        assertThat(List.of(B2, B3, B4, B5, B6, B9, B10)).allMatch(each -> summary.verdict(each) == Verdict.HELD);
        assertThat(summary.verdict(B1)).isEqualTo(Verdict.NOT_CHECKED);
        // Four phases and two commits for each of 511 shards; initialize, finalize and its commit for each count.
        assertThat(summary.toString()).contains((511 * 6 + 9 * 3) + " crash points", "every series of crashes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RERUNS                   | B2  | 0 | a new lifecycle at 4 shards writes again
            REWRITES_EQUAL_VALUE     | B2  | 0 | a new lifecycle at 4 shards writes again
            ARCHIVE_AFTER_CURSOR     | B3  | 1 | at 1 shard, crash after commitState of shard 0, restart
            ARCHIVE_SECOND_IN_PHASE  | B3  | 1 | crash after commit 1, restart (that commit went to the state store, in commitState of shard 0)
            TALLY_IN_MEMORY          | B3  | 1 | crash after commitState of shard 0
            LAST_SHARD_IS_DONE       | B3  | 0 | crash after commitState of shard 0
            BREAKS_ON_SECOND_RESTART | B4  | 1 | at 2 shards, crash after commitState of shard 0, restart, crash after commit 2
            ROUNDS_PER_SHARD         | B5  | 2 | 1 shard and 4 shards end differently
            THROWS_ON_EMPTY_SHARD    | B5  | 0 | threw java.lang.IllegalStateException: no accounts
            UNPINNED                 | B6  | 1 | crash after commitState of shard 0, restart with 256 shards
            TOUCHES_NEIGHBOUR        | B9  | 0 | wrote paid/128 to the state store, but its key byte 128 is outside 0..127
            STAMPS_TIME              | B1  | 0 | two clean runs at 4 shards end differently
            """)
    void eachFlawBreaksItsPropertyAndShrinks(Flaw flaw, UnitProperty property, int accounts, String where) {
        UnitFailure failure = harness(flaw).run(ACCOUNTS).failures().get(0);

        assertThat(failure.property()).isEqualTo(property);
        assertThat(failure.where()).contains(where);
        assertThat(accountsOf(failure)).hasSize(accounts);
    }

    @Test
    void aBugAtTheLastCrashPointOfTheLargestCountIsFoundUnasked() {
        UnitSummary summary = harness(Interest.with(Flaw.CURSOR_IN_A_BYTE))
                .withShrinkTime(Duration.ZERO)
                .run(ACCOUNTS);

        assertThat(summary.failures().get(0).where())
                .isEqualTo("at 256 shards, crash after commitState of shard 255, restart");
    }

    @Test
    void aFailureListsWhatDiffersAndItsSavedFixtureFailsAgain(@TempDir Path out) {
        UnitHarness<Fixture> harness = harness(Flaw.ARCHIVE_AFTER_CURSOR).withOut(out);
        Path saved = harness.run(ACCOUNTS).failures().get(0).file().orElseThrow();

        assertThatThrownBy(() -> harness.check(Fixture.read(saved)))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("interest: B3 broken")
                .hasMessageContaining("report: " + out)
                .hasMessageContaining("""
                        For every crash point, crash then restart ends in the state and archive of the clean run.

                          at 1 shard, crash after commitState of shard 0, restart
                            archive paid/1
                              - clean      10
                              + restarted  absent
                        """);
    }

    @Test
    void aGeneratedFixtureShrinksByItsGenerator() {
        UnitSummary summary = harness(Flaw.TALLY_IN_MEMORY).runAll(generated());

        assertThat(accountsOf(summary.failures().get(0))).containsExactly("balance/0");
        assertThat(summary.toString()).contains("-Dchainstep.seed=1");
        assertThat(harness(Flaw.TALLY_IN_MEMORY).runAll(generated()).failures()).isEqualTo(summary.failures());
    }

    @Example
    void generatedFixturesWorkInsideJqwikToo() {
        assertThat(harness(Flaw.NONE).withTries(5).checkAll(generated()).toString())
                .contains("5 fixtures, seed 1");
    }

    @Test
    void aUnitThatIgnoresTheCountGetsNoVerdictUntilItOptsOut() {
        UnitHarness<Fixture> harness = harness(Flaw.IGNORES_COUNT);

        assertThat(harness.run(ACCOUNTS).verdict(B5)).isEqualTo(Verdict.NO_VERDICT);
        assertThatThrownBy(() -> harness.check(ACCOUNTS))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("asked for 1 shard, the unit ran 8");
        assertThat(harness.optingOut(B5, "always 8")
                        .optingOut(B6, "always 8")
                        .check(ACCOUNTS)
                        .toString())
                .containsPattern("B5 +shard counts +opted out +always 8");
    }

    @Test
    void aUnitThatWritesNothingGetsNoVerdict() {
        Fixture complete = ACCOUNTS.with("state", new Batch().put("total", 0));

        assertThatThrownBy(() -> harness(Flaw.NONE).check(complete))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("wrote nothing");
        assertThat(harness(Flaw.TALLY_IN_MEMORY).ignoring("**").run(ACCOUNTS).verdict(B3))
                .isEqualTo(Verdict.NO_VERDICT);
    }

    @Test
    void aCursorThatStaysBreaksB10UnlessDeclared() {
        UnitHarness<Fixture> harness = harness(Flaw.LEAVES_CURSOR).ignoring("progress/*");

        assertThat(harness.run(ACCOUNTS).failures()).singleElement().satisfies(failure -> {
            assertThat(failure.property()).isEqualTo(B10);
            assertThat(failure.where()).endsWith("finalize left the cursor at 1 of 1");
        });
        assertThat(harness.keepingCursorWhenDone().check(ACCOUNTS).toString()).contains("not compared: progress/*");
    }

    @Test
    void aCursorThatChangesItsTotalOrIsElsewhereBreaksB10() {
        assertThat(harness(Flaw.UNPINNED).run(ACCOUNTS).toString())
                .contains("the cursor says 1 of 1, but initialize chose 1 of 2");
        assertThat(harness(Flaw.NONE)
                        .withCursor("elsewhere", Cursor::from)
                        .run(ACCOUNTS)
                        .verdict(B10))
                .isEqualTo(Verdict.BROKEN);
    }

    @Test
    void declaredAccumulatorsAreTheOnlyGlobalKeysOfAShard() {
        assertThat(harness(Flaw.NONE).withAccumulators("sum").run(ACCOUNTS).verdict(B9))
                .isEqualTo(Verdict.HELD);
        assertThat(harness(Flaw.NONE).withAccumulators().run(ACCOUNTS).verdict(B9))
                .isEqualTo(Verdict.BROKEN);
    }

    @ParameterizedTest
    @CsvSource({"payd/*", "paid/*/*"})
    void aPatternThatMissesItsKeysGivesNoVerdictOnConfinement(String pattern) {
        UnitSummary summary = UnitHarness.of(
                        "interest",
                        Layout.of("balance/*", pattern),
                        (stores, shards) -> new Interest(name -> stores.state(), shards, Flaw.NONE))
                .crashingAt(1)
                .run(ACCOUNTS);

        assertThat(summary.verdict(B9)).isEqualTo(Verdict.NO_VERDICT);
        assertThat(summary.toString()).contains("the layout misses the keys of paid");
    }

    @Test
    void anIgnoredFieldMayDifferButItsNeighboursMayNot() {
        assertThat(harness(Flaw.STAMPS_TIME)
                        .ignoring("total", "at")
                        .check(ACCOUNTS)
                        .toString())
                .contains("not compared: at of total");
        assertThat(harness(Flaw.TALLY_IN_MEMORY)
                        .ignoring("total", "at")
                        .run(ACCOUNTS)
                        .verdict(B3))
                .isEqualTo(Verdict.BROKEN);
    }

    @Test
    void declaredPhasesAndStoresAreCrashedAndCompared() {
        UnitHarness<Fixture> indexed = harness((stores, shards) -> new Interest(stores, shards, Flaw.NONE) {
                    @Override
                    public void run(String phase, Shard shard) throws Exception {
                        if (phase.equals("commitIndexes")) {
                            Batch index = new Batch();
                            stores.state().scan("balance", shard, index::put);
                            stores.named("indexes").commit(index);
                        } else {
                            super.run(phase, shard);
                        }
                    }
                })
                .withPhases("load", "compute", "commitState", "commitArchive", "commitIndexes")
                .withStores("state", "archive", "indexes")
                .crashingAt(2);

        assertThat(indexed.run(ACCOUNTS).failures().get(0).differences())
                .extracting(UnitFailure.Difference::store)
                .containsExactly("indexes");
        assertThat(indexed.ignoringStore("indexes").check(ACCOUNTS).toString())
                .contains("not compared: the store indexes");
    }

    @Test
    void aPhaseThatHangsBreaksThePropertyUnderTestAndShowsWhere() {
        UnitHarness<Fixture> hanging = harness((stores, shards) -> new Interest(stores, shards, Flaw.NONE) {
                    private final boolean resumed = stores.state().get(CURSOR) != null;

                    @Override
                    public void finalizeUnit() {
                        if (resumed) {
                            LockSupport.parkNanos(Duration.ofMinutes(1).toNanos());
                        }
                        super.finalizeUnit();
                    }
                })
                .withPhaseTimeout(Duration.ofSeconds(1));

        assertThatThrownBy(() -> hanging.check(ACCOUNTS))
                .hasMessageContainingAll("B3 broken", "restart: finalize hung", "not shrunk")
                .hasStackTraceContaining("finalizeUnit");
    }

    @Test
    void keepingGoingCountsTheFailingPointsAndReportsEachKind() {
        UnitSummary summary = harness((stores, shards) -> new Interest(stores, shards, Flaw.LAST_SHARD_IS_DONE) {
                    @Override
                    public void commitArchive(Shard shard) {
                        stores.archive().commit(new Batch().put("paid/" + (512 + shard.firstByte()), 0));
                    }
                })
                .withOptions(RunOptions.defaults().withoutSaving().keepingGoing())
                .optingOut(B5, "it marks each shard")
                .crashingAt(2)
                .run(ACCOUNTS);

        assertThat(summary.failures())
                .filteredOn(failure -> failure.property() == B3)
                .extracting(failure -> failure.differences().get(0).store())
                .containsExactly("archive", "state");
        assertThat(summary.toString()).contains("at 3 of 17 crash points");
    }

    @Test
    void aFixtureWithNamesForIdsShrinks() {
        Fixture named = ACCOUNTS.with("state", new Batch().put("owner/ann", 1).put("owner/bo/age", 2));

        assertThat(harness(Flaw.LAST_SHARD_IS_DONE)
                        .run(named)
                        .failures()
                        .get(0)
                        .fixture()
                        .field("state")
                        .asObject())
                .containsOnlyKeys("currency");
    }

    @Test
    void theSameVerdictsComeFromSqlite(@TempDir Path folder) {
        assertThat(harness(Flaw.NONE).onSqlite(folder).check(ACCOUNTS).verdict(B3))
                .isEqualTo(Verdict.HELD);
        assertThat(folder).isEmptyDirectory();
    }
}
