package dev.chainstep.sut.evm.quorum;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class G2Test {
    @Test
    void twiceTheGeneratorIsThePublishedPoint() {
        assertThat(G2.ofSecret(2).x().words())
                .containsExactly(
                        new BigInteger("203e205db4f19b37b60121b83a7333706db86431c6d835849957ed8c3928ad79", 16),
                        new BigInteger("27dc7234fd11d3e8c36c59277c3e6f149d5cd3cfa9a62aee49f8130962b4b3b9", 16));
    }

    @Test
    void everyKeyLiesOnTheTwistedCurve() {
        G2.Fp2 b = new G2.Fp2(BigInteger.valueOf(3), BigInteger.ZERO)
                .over(new G2.Fp2(BigInteger.valueOf(9), BigInteger.ONE));
        for (long secret : List.of(1L, 3L, 1_000_003L, (1L << 53) - 1)) {
            G2 key = G2.ofSecret(secret);
            assertThat(key.y().times(key.y()))
                    .isEqualTo(key.x().times(key.x()).times(key.x()).plus(b));
        }
    }
}
