package example;

import dev.chainstep.properties.unit.Fixture;
import dev.chainstep.sut.unit.Batch;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** A fixture. The Python unit gets it as JSON, and the Java unit as its {@link #stores}. */
record Bank(long epoch, long rent, Map<Integer, Long> balances) {
    /** Accounts at both ends of the key bytes, two with the same byte, and two that the rent empties. */
    static final Bank SMALL = new Bank(7, 10, Map.of(0, 500L, 1, 10L, 130, 3L, 255, 42L, 256, 11L));

    Bank {
        balances = new TreeMap<>(balances);
    }

    static Arbitrary<Bank> any() {
        Arbitrary<Long> amounts = Arbitraries.longs().between(1, 1000);
        Arbitrary<Integer> ids = Arbitraries.integers().between(0, 1000);
        return Combinators.combine(amounts, Arbitraries.maps(ids, amounts).ofMaxSize(30))
                .as((rent, balances) -> new Bank(7, rent, balances));
    }

    Fixture stores() {
        Batch state = new Batch().put("rent", rent).put("paidThrough", epoch - 1);
        balances.forEach((id, balance) -> state.put("balance/" + id, balance));
        return Fixture.of(state);
    }
}
