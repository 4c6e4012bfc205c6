package dev.chainstep.sut.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Address;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Default;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Scalar;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Copies;
import dev.chainstep.model.internal.schema.Described;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FormsTest {
    sealed interface Shape {}

    record Dot() implements Shape {}

    record Blank() implements Shape {}

    record Square(int side) implements Shape {}

    sealed interface Expr {}

    record Leaf(int n) implements Expr {}

    record Plus(Expr a, Expr b) implements Expr {}

    enum Constant implements Expr {
        PI
    }

    record One(Shape shape) {}

    record Two(Shape first, List<Shape> more, Expr sum) {}

    record Pair<T>(T a, T b) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Raw(byte[] data, long[] numbers, Bytes bytes, Address to) {}

    record Small(byte b, short s, char c, double d, BigDecimal price) {}

    record Jdk(UUID id, Instant at, Duration lasts) {}

    record Held(Map<String, Integer> byName, Map<Pair<Integer>, Boolean> byPair, Set<Long> set, Pair<String> pair) {}

    record Maybe(
            Optional<Integer> some,
            Optional<Optional<Integer>> deep,
            @Nullable String note) {}

    record Version(@Default("1.1") String name) {}

    record Link(URI to) {}

    record Unknown(List<StringBuilder> texts) {}

    record Call(Schema.Product schema, List<Object> arguments) implements Operation, Described {}

    static Stream<Arguments> forms() {
        Scalar.map(URI.class, String.class, URI::toString, URI::create);
        return Stream.of(
                Arguments.of(new One(new Square(3)), "{'shape':'square','side':3}"),
                Arguments.of(
                        new Two(new Dot(), List.of(new Square(1)), new Plus(new Leaf(1), Constant.PI)),
                        "{'first':{'dot':{}},'more':[{'square':{'side':1}}],"
                                + "'sum':{'plus':{'a':{'leaf':{'n':1}},'b':{'pi':{}}}}}"),
                Arguments.of(
                        new Raw(new byte[] {1, -1}, new long[] {7}, Bytes.of(), Address.of(10)),
                        "{'data':'0x01ff','numbers':[7],'bytes':'0x','to':'0x" + "0".repeat(39) + "a'}"),
                Arguments.of(
                        new Small((byte) -3, (short) 4, '7', Double.NaN, new BigDecimal("1.50")),
                        "{'b':-3,'s':4,'c':'7','d':'NaN','price':'1.50'}"),
                Arguments.of(
                        new Jdk(new UUID(1, 2), Instant.EPOCH, Duration.ofMillis(1500)),
                        "{'id':'00000000-0000-0001-0000-000000000002','at':'1970-01-01T00:00:00Z','lasts':'PT1.5S'}"),
                Arguments.of(
                        new Held(Map.of("1.10", 1), Map.of(new Pair<>(1, 2), true), Set.of(5L), new Pair<>("a", "b")),
                        "{'byName':{'1.10':1},'byPair':[{'key':{'a':1,'b':2},'value':true}],'set':[5],"
                                + "'pair':{'a':'a','b':'b'}}"),
                Arguments.of(
                        new Maybe(Optional.empty(), Optional.of(Optional.empty()), null),
                        "{'deep':[null],'note':null}"),
                Arguments.of(new Version("1.10"), "{'name':'1.10'}"),
                Arguments.of(new Link(URI.create("a:b")), "{'to':'a:b'}"));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void eachTypeIsReadBackAsItWasWritten(Object record, String json) {
        String text = JsonText.write(RecordForm.valueOf(record));
        assertThat(text).isEqualTo(json.replace('\'', '"'));
        assertThat(RecordForm.read(record.getClass(), JsonText.parse(text)))
                .usingRecursiveComparison()
                .withComparatorForType(Bytes::compareTo, Bytes.class)
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(record);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aCopyShowsTheSameValue(Object record) {
        assertThat(Value.from(Copies.of(record))).isEqualTo(Value.from(record));
    }

    @Test
    void onlyWhatCanChangeIsCopied() {
        Raw raw = new Raw(new byte[] {1}, new long[] {7}, Bytes.of(), Address.of(1));
        Raw copy = Copies.of(raw);
        copy.data[0]++;
        copy.numbers[0]++;
        assertThat(raw.data).containsExactly(1);
        assertThat(raw.numbers).containsExactly(7);
        One fixed = new One(new Square(1));
        assertThat(Copies.of(fixed)).isSameAs(fixed);
    }

    @Test
    void casesWithTheSameFieldsAreDifferentValues() {
        assertThat(Value.from(new Dot())).isNotEqualTo(Value.from(new Blank()));
        assertThat(Value.from(new Square(2))).hasToString("{side: 2}");
    }

    @Test
    void aRepeatedItemOfASetIsRefused() {
        assertThatThrownBy(() -> RecordForm.read(
                        Held.class,
                        JsonText.parse("{\"byName\":{},\"byPair\":[],\"set\":[1,1],\"pair\":{\"a\":\"\",\"b\":\"\"}}")))
                .hasMessage("set: an item is repeated");
    }

    @Test
    void aClassWithNoFormIsNamedWithItsPlace() {
        assertThatThrownBy(() -> Schemas.ofRecord(Unknown.class).fields())
                .hasMessageStartingWith("Unknown.texts: java.lang.StringBuilder has no known form");
    }

    @Test
    void anOperationMayBringASchemaThatWasBuiltByHand() {
        Schema.Product[] transfer = new Schema.Product[1];
        Schema uint8 = Schemas.whole(BigInteger.ZERO, BigInteger.valueOf(255), Schema.Whole.Role.NUMBER);
        transfer[0] = Schemas.product(
                "Token.send",
                Call.class,
                () -> List.of(new Schema.Field("amounts", Schemas.list(uint8, 1, 1))),
                Call::arguments,
                arguments -> new Call(transfer[0], arguments));
        Call call = new Call(transfer[0], List.of(ImmutableList.of(BigInteger.TEN)));
        assertThat(OperationForm.write(call)).hasToString("{action: Token.send, amounts: [10]}");
        assertThat(Forms.TRACE.read(transfer[0], RecordForm.valueOf(call))).isEqualTo(call);
        assertThatThrownBy(() -> Forms.TRACE.read(transfer[0], JsonText.parse("{\"amounts\":[256]}")))
                .hasMessage("amounts: item 1: 256 is not in 0 to 255");
    }
}
