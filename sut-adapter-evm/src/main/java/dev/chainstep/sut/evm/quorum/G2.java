package dev.chainstep.sut.evm.quorum;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A point of BN254 G2 other than infinity. BouncyCastle has no curves over the quadratic extension field. */
record G2(Fp2 x, Fp2 y) {
    private static final BigInteger P =
            new BigInteger("21888242871839275222246405745257275088696311157297823662689037894645226208583");

    /** That of EIP-197. */
    private static final G2 GENERATOR = new G2(
            new Fp2(
                    new BigInteger("10857046999023057135944570762232829481370756359578518086990519993285655852781"),
                    new BigInteger("11559732032986387107991004021392285783925812861821192530917403151452391805634")),
            new Fp2(
                    new BigInteger("8495653923123431417604973247489272438418190587263600148770280649306958101930"),
                    new BigInteger("4082367875863433681332203403145435568316851327593401208105741076214120093531")));

    private static final List<G2> POWERS_OF_TWO = Stream.iterate(GENERATOR, point -> point.plus(point))
            .limit(Long.SIZE)
            .toList();

    record Fp2(BigInteger real, BigInteger imaginary) {
        Fp2 {
            real = real.mod(P);
            imaginary = imaginary.mod(P);
        }

        Fp2 plus(Fp2 other) {
            return new Fp2(real.add(other.real), imaginary.add(other.imaginary));
        }

        Fp2 minus(Fp2 other) {
            return new Fp2(real.subtract(other.real), imaginary.subtract(other.imaginary));
        }

        Fp2 times(Fp2 other) {
            return new Fp2(
                    real.multiply(other.real).subtract(imaginary.multiply(other.imaginary)),
                    real.multiply(other.imaginary).add(imaginary.multiply(other.real)));
        }

        Fp2 over(Fp2 other) {
            BigInteger scale = other.real.pow(2).add(other.imaginary.pow(2)).modInverse(P);
            return times(new Fp2(
                    other.real.multiply(scale), other.imaginary.multiply(scale).negate()));
        }

        /** As the precompile takes it: imaginary part first. */
        BigInteger[] words() {
            return new BigInteger[] {imaginary, real};
        }
    }

    /** The public key of a positive secret. One so far below the group's order never passes through infinity. */
    static G2 ofSecret(long secret) {
        return IntStream.range(0, Long.SIZE)
                .filter(bit -> (secret >>> bit & 1) == 1)
                .mapToObj(POWERS_OF_TWO::get)
                .reduce(G2::plus)
                .orElseThrow();
    }

    private G2 plus(G2 other) {
        Fp2 slope = equals(other)
                ? x.times(x.plus(x).plus(x)).over(y.plus(y))
                : other.y.minus(y).over(other.x.minus(x));
        Fp2 sumX = slope.times(slope).minus(x).minus(other.x);
        return new G2(sumX, slope.times(x.minus(sumX)).minus(y));
    }
}
