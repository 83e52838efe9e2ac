/** What a party keeps on disk: its folder, its small versioned files, and the database from which it resumes. */
@NullMarked
package org.veilsum.app.store;

import org.jspecify.annotations.NullMarked;
