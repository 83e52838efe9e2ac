/** A study under differential privacy: every sum is charged to the site's ledger and noised before it leaves. */
@NullMarked
package org.veilsum.study.privacy;

import org.jspecify.annotations.NullMarked;
