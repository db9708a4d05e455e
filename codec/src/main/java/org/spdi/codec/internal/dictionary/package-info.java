/** The dictionary file and the bundled models. */
package org.spdi.codec.internal.dictionary;
