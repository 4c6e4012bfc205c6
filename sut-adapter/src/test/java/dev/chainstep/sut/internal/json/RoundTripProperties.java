package dev.chainstep.sut.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Ledger;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import java.math.BigInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.numbers.fraction.BigFraction;

class RoundTripProperties {
    private static final OperationForm FORM = new OperationForm(Ledger.MODEL);

    @Property(seed = "1", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void anOperationIsReadAsItWasWritten(@ForAll("operations") Operation operation) {
        byte[] line = JsonText.writeLine(new TraceStep(operation, null, null).write());
        assertThat(TraceStep.read(JsonText.parse(line), FORM).operation()).isEqualTo(operation);
    }

    @Property(seed = "1", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void aValueIsReadAsItWasWritten(@ForAll("values") Value value) {
        assertThat(JsonText.parse(JsonText.writeLine(value))).isEqualTo(value).hasToString(value.toString());
    }

    @Provide
    Arbitrary<Operation> operations() {
        Arbitrary<Long> ids = Arbitraries.longs().greaterOrEqual(0);
        return Combinators.combine(
                        texts(),
                        Arbitraries.bigIntegers().between(BigInteger.TEN.pow(40).negate(), BigInteger.TEN.pow(40)),
                        ratios(),
                        Arbitraries.of(Ledger.Speed.class),
                        ids.<Ledger.Target>map(
                                id -> id == 0 ? new Ledger.Burn() : new Ledger.PayOut(new Ledger.Account(id))),
                        Arbitraries.integers().optional().map(Option::ofOptional),
                        Arbitraries.of(true, false).list().ofMaxSize(3).map(Vector::ofAll),
                        ids.map(id -> IdMap.<Long>empty().put(id, -id).put(3, id)))
                .as(Ledger.Everything::new);
    }

    @Provide
    Arbitrary<Value> values() {
        Arbitrary<Value> leaves = Arbitraries.oneOf(
                texts().map(Value::of),
                Arbitraries.longs().map(Value::of),
                ratios().map(Value::fraction),
                Arbitraries.of(Value.Bool.TRUE, Value.Bool.FALSE, Value.Null.NULL));
        return Arbitraries.recursive(
                () -> leaves,
                inner -> Arbitraries.oneOf(
                        inner.list().ofMaxSize(3).map(Value::list),
                        Arbitraries.maps(texts(), inner).ofMaxSize(3).map(Value::object)),
                0,
                2);
    }

    private static Arbitrary<String> texts() {
        return Arbitraries.oneOf(
                Arbitraries.strings().ofMaxLength(8),
                Arbitraries.strings().withChars("-01./\"\\\n").ofMaxLength(4));
    }

    private static Arbitrary<BigFraction> ratios() {
        return Combinators.combine(
                        Arbitraries.integers(), Arbitraries.integers().between(1, 200))
                .as((numerator, denominator) -> BigFraction.of(numerator, denominator));
    }
}
