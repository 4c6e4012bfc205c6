package dev.chainstep.model.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallSequenceTest {
    private static CallSequence<String, String, List<String>> hot(
            List<CallSequence.Call<String, String, List<String>>> calls) {
        CallSequence<String, String, List<String>> sequence = new CallSequence<>(calls);
        for (int run = 0; run <= CallSequence.RUNS_BEFORE_LINKING; run++) {
            sequence.run("", "", new ArrayList<>());
        }
        return sequence;
    }

    private static CallSequence.Call<String, String, List<String>> noting(int number) {
        return (first, second, log) -> log.add(number + first + second);
    }

    @Test
    void onceLinkedItMakesTheSameCallsInTheSameOrder() {
        List<String> log = new ArrayList<>();
        hot(IntStream.range(0, 5).mapToObj(CallSequenceTest::noting).toList()).run("a", null, log);
        assertThat(log).containsExactly("0anull", "1anull", "2anull", "3anull", "4anull");
    }

    @Test
    void onceLinkedItStopsAtWhatACallThrows() {
        AssertionError thrown = new AssertionError("no");
        CallSequence<String, String, List<String>> sequence = hot(List.of(
                noting(0),
                (first, second, log) -> {
                    if (!first.isEmpty()) {
                        throw thrown;
                    }
                },
                noting(2)));
        List<String> log = new ArrayList<>();
        assertThatThrownBy(() -> sequence.run("a", "b", log)).isSameAs(thrown);
        assertThat(log).containsExactly("0ab");
    }
}
