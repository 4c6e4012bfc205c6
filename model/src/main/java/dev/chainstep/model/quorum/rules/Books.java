package dev.chainstep.model.quorum.rules;

import dev.chainstep.model.IdMap;

/** All operators and quorums at one moment. */
public record Books(IdMap<Operator> operators, IdMap<Quorum> quorums) {
    static final Books NONE = new Books(IdMap.empty(), IdMap.empty());
}
