package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ViewTest {
    private record Bank(long total, IdMap<IdMap<Long>> allowances, io.vavr.collection.Map<String, Long> names) {}

    private static final View<Bank> VIEW = View.all(
            View.key("total", bank -> bank.total() == 0 ? null : bank.total()),
            View.each(Bank::allowances, View.each(row -> row, View.key("allowance/*/*", amount -> amount))),
            View.eachEntry(Bank::names, View.key("name/*", id -> id)));

    private static final Bank BANK = new Bank(
            7,
            IdMap.<IdMap<Long>>empty().put(1, IdMap.<Long>empty().put(2, 5L).put(3, 6L)),
            io.vavr.collection.TreeMap.of("ann", 1L));

    @Test
    void aValueMayNameItsOwnKey() {
        View<IdMap<String>> view =
                View.eachNamed(map -> map, text -> text.substring(0, 1), View.key("p/*", text -> text));
        IdMap<String> before = IdMap.<String>empty().put(1, "a1").put(2, "b1").put(3, "c1");
        assertThat(view.changes(before, before.put(1, "a2").put(2, "x1").remove(3)))
                .hasToString("{p/a: a2, p/b: null, p/x: x1, p/c: null}");
    }

    @Test
    void mapsFillTheStarsOutermostFirst() {
        assertThat(VIEW.observe(BANK)).hasToString("{total: 7, allowance/1/2: 5, allowance/1/3: 6, name/ann: 1}");
        assertThat(VIEW.patterns()).hasToString("[total, allowance/*/*, name/*]");
    }

    @Test
    void changesNameOnlyWhatDiffersAndRemovalsAsNull() {
        Bank after = new Bank(0, BANK.allowances().remove(1), BANK.names().put("bo", 2L));
        assertThat(VIEW.changes(BANK, after))
                .hasToString("{total: null, allowance/1/2: null, allowance/1/3: null, name/bo: 2}");
    }

    @Test
    void aPartThatIsTheSameObjectIsNotVisited() {
        AtomicInteger visits = new AtomicInteger();
        View<Bank> view = View.part(Bank::names, View.key("visits", names -> visits.incrementAndGet()));
        assertThat(view.changes(BANK, new Bank(8, IdMap.empty(), BANK.names())).size())
                .isZero();
        assertThat(visits).hasValue(0);
    }
}
