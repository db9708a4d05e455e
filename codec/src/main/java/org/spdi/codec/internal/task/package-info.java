/** Worker threads, progress, cancellation and the shared memory budget. */
package org.spdi.codec.internal.task;
