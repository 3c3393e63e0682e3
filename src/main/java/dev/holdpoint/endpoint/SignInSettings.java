package dev.holdpoint.endpoint;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of sign-in to remote servers.
 *
 * @param metadataDocument whether authorization servers can fetch our client metadata document from the public URL.
 *        It is used only if that URL is https.
 */
@ConfigurationProperties("holdpoint.sign-in")
record SignInSettings(@DefaultValue("true") boolean metadataDocument) {}
