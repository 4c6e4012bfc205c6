package example;

import dev.chainstep.model.Answer;
import dev.chainstep.model.BlockOperation.Hashed;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import java.util.List;

/** The model: one rule for each transaction. It knows nothing of forks. */
record Tokens(long height, IdMap<Long> balances, IdMap<Long> minedAt) {
    record Config(int window) {}

    record TxId(long value) implements Id {}

    record Account(long value) implements Id {}

    record Mint(TxId id, Account to, int amount) implements Hashed {}

    record Transfer(TxId id, Account from, Account to, int amount) implements Hashed {}

    static final Model<Config, Tokens> MODEL = RuleModel.named(
                    "tokens", Config.class, config -> new Tokens(0, IdMap.empty(), IdMap.empty()))
            .withRule(Mint.class, Tokens::mint)
            .withRule(Transfer.class, Tokens::transfer)
            .withKeys(View.each(Tokens::balances, View.key("balance/*", amount -> amount == 0 ? null : amount)))
            .withKeys(View.each(Tokens::minedAt, View.key("minedAt/*", height -> height)));

    Answer<Tokens> mint(Mint mint) {
        if (mint.amount <= 0) return Answer.rejected("no-amount");
        return Answer.ok(credit(mint.id, mint.to, mint.amount));
    }

    Answer<Tokens> transfer(Transfer pay) {
        if (pay.amount <= 0) return Answer.rejected("no-amount");
        if (pay.amount > balances.getOrElse(pay.from.value, 0L)) return Answer.rejected("too-poor");
        return Answer.ok(credit(pay.id, pay.from, -pay.amount).credit(pay.id, pay.to, pay.amount));
    }

    private Tokens credit(TxId tx, Account to, long amount) {
        return new Tokens(height, balances.put(to, balances.getOrElse(to.value, 0L) + amount), minedAt.put(tx, height));
    }

    static IdMap<String> pending(IdMap<String> before, Tokens tip, List<Operation> offBranch) {
        IdMap<String> pending = IdMap.empty();
        for (Operation transaction : offBranch) pending = pending.put(((Hashed) transaction).id(), "yes");
        return pending;
    }
}
