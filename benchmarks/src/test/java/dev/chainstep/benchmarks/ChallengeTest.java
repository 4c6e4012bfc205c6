package dev.chainstep.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ChallengeTest {
    @ParameterizedTest
    @MethodSource("dev.chainstep.benchmarks.Challenge#all")
    void everySeedEndsAtTheSmallestExample(Challenge<?> challenge) {
        assertThat(LongStream.rangeClosed(1, 5).mapToObj(challenge::shrink)).allMatch(Challenge.End::smallest);
    }
}
