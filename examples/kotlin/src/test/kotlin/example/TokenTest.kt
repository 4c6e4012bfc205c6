package example

import dev.chainstep.model.Address
import dev.chainstep.model.Answer
import dev.chainstep.model.Observation
import dev.chainstep.model.Operation
import dev.chainstep.model.RuleModel
import dev.chainstep.model.View
import dev.chainstep.properties.Suite
import dev.chainstep.sut.Reply
import dev.chainstep.sut.Sut
import io.vavr.collection.HashMap
import org.junit.jupiter.api.Test

@JvmInline
value class Coins(
    val amount: ULong,
) {
    init {
        require(amount > 0u) { "an amount is positive" }
    }
}

/** Only the config itself needs this annotation. */
@JvmRecord
data class Genesis(
    val owner: Address,
    val supply: Long,
)

data class Transfer(
    val from: Address,
    val to: Address,
    val coins: Coins,
    val memo: String?,
) : Operation

typealias Balances = HashMap<Address, ULong>

fun transfer(
    balances: Balances,
    transfer: Transfer,
): Answer<Balances> {
    val (from, to, coins) = transfer
    val left = balances.getOrElse(from, 0u)
    if (left < coins.amount) return Answer.rejected("insufficient")
    val debited = balances.put(from, left - coins.amount)
    return Answer.ok(debited.put(to, debited.getOrElse(to, 0u) + coins.amount))
}

/** The system under test. With `-Dbug`, it reads the receiver's balance too early. */
class Token : Sut<Genesis> {
    private val balances = mutableMapOf<Address, ULong>()

    override fun start(config: Genesis) {
        balances.clear()
        balances[config.owner] = config.supply.toULong()
    }

    override fun perform(operation: Operation): Reply {
        val (from, to, coins) = operation as Transfer
        val left = balances[from] ?: 0u
        if (left < coins.amount) return Reply.rejected("insufficient")
        val early = balances[to] ?: 0u
        balances[from] = left - coins.amount
        balances[to] = (if (System.getProperty("bug") == "true") early else balances[to] ?: 0u) + coins.amount
        return Reply.ok()
    }

    override fun observe(): Observation = Observation().apply { balances.forEach { (who, coins) -> put("balance/$who", coins) } }
}

class TokenTest {
    private val model =
        RuleModel
            .named("token", Genesis::class.java) { HashMap.of(it.owner, it.supply.toULong()) }
            .withRule(Transfer::class.java, ::transfer)
            .withKeys(View.eachEntry({ it }, View.key("balance/*") { it }))

    @Test
    fun followsItsModel() {
        Suite.ofConfig(model, Genesis(Address.of(1), 1000)).withSut(::Token).check()
    }
}
