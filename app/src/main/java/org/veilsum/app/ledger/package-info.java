/** The study's contract on Ethereum: the client for any JSON-RPC node, the coordinator's guard, and the commands. */
@NullMarked
package org.veilsum.app.ledger;

import org.jspecify.annotations.NullMarked;
