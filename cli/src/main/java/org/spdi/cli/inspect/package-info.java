/** {@code spdi info} and {@code spdi compare}. */
package org.spdi.cli.inspect;
