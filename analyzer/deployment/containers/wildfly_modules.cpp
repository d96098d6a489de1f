#include "analyzer/deployment/containers/wildfly_modules.h"

namespace classlint {

ArrayRef<ImplicitModules> implicitModules() {
  // "EE" stands for both javax and jakarta.
  static constexpr ImplicitModules kModules[] = {
      {"ejb3",
       "jakarta.ejb.api=EE.ejb.** org.jboss.ejb-client=org.jboss.ejb.client.** org.wildfly.naming-client "
       "org.jboss.iiop-client=org.omg.** org.jboss.as.ejb3=org.jboss.ejb3.** org.wildfly.http-client.ejb "
       "org.wildfly.http-client.naming org.wildfly.http-client.transaction org.wildfly.clustering.ejb.client"},
      {"ee",
       "jakarta.resource.api=EE.resource.** org.jboss.invocation org.jboss.as.ee org.wildfly.naming "
       "jakarta.annotation.api=jakarta.annotation.**,javax.annotation.P**,javax.annotation.Resource**,"
       "javax.annotation.Generated,javax.annotation.ManagedBean,javax.annotation.security.*,javax.annotation.sql.* "
       "jakarta.enterprise.concurrent.api jakarta.interceptor.api=EE.interceptor.** jakarta.json.api=EE.json.** "
       "jakarta.json.bind.api javax.rmi.api=javax.rmi.** jakarta.xml.bind.api=EE.xml.bind.** "
       "org.glassfish.javax.el=EE.el.** org.glassfish.jakarta.enterprise.concurrent"},
      {"bean-validation", "org.hibernate.validator=org.hibernate.validator.** jakarta.validation.api=EE.validation.**"},
      {"undertow",
       "jakarta.servlet.api=EE.servlet.** jakarta.servlet.jsp.api jakarta.websocket.api=EE.websocket.** "
       "jakarta.servlet.jstl.api"},
      {"undertow", "io.undertow.core=io.undertow.** io.undertow.servlet io.undertow.jsp io.undertow.websocket", true},
      {"weld",
       "org.hibernate.validator.cdi jakarta.enterprise.api=EE.enterprise.**,EE.decorator.** "
       "jakarta.inject.api=EE.inject.** org.jboss.weld.core=org.jboss.weld.** org.jboss.weld.api org.jboss.weld.spi "
       "org.jboss.as.weld org.jboss.as.weld.ejb"},
      {"webservices",
       "org.jboss.ws.api org.jboss.ws.spi jakarta.xml.ws.api=EE.xml.ws.**,EE.jws.** "
       "jakarta.xml.soap.api=EE.xml.soap.**"},
      {"elytron",
       "org.wildfly.security.elytron=org.wildfly.security.** jakarta.security.jacc.api=EE.security.jacc.** "
       "jakarta.security.auth.message.api=EE.security.auth.message.**"},
      {"jaxrs",
       "jakarta.ws.rs.api=EE.ws.rs.** org.jboss.resteasy.resteasy-atom-provider org.jboss.resteasy.resteasy-client "
       "org.jboss.resteasy.resteasy-client-api org.jboss.resteasy.resteasy-core=org.jboss.resteasy.** "
       "org.jboss.resteasy.resteasy-core-spi org.jboss.resteasy.resteasy-client-microprofile "
       "org.jboss.resteasy.resteasy-jaxb-provider org.jboss.resteasy.resteasy-jackson2-provider "
       "org.jboss.resteasy.resteasy-json-p-provider org.jboss.resteasy.resteasy-json-binding-provider "
       "org.jboss.resteasy.resteasy-jsapi org.jboss.resteasy.resteasy-multipart-provider "
       "org.jboss.resteasy.resteasy-crypto com.fasterxml.jackson.datatype.jackson-datatype-jdk8 "
       "com.fasterxml.jackson.datatype.jackson-datatype-jsr310=com.fasterxml.jackson.datatype.jsr310.** "
       "com.fasterxml.jackson.core.jackson-annotations=com.fasterxml.jackson.annotation.** "
       "com.fasterxml.jackson.core.jackson-core=com.fasterxml.jackson.core.** "
       "com.fasterxml.jackson.core.jackson-databind=com.fasterxml.jackson.databind.** "
       "com.fasterxml.jackson.jakarta.jackson-jakarta-json-provider org.reactivestreams=org.reactivestreams.* "
       "io.reactivex.rxjava2.rxjava org.jboss.resteasy.resteasy-cdi "
       "org.eclipse.microprofile.restclient=org.eclipse.microprofile.rest.** org.jboss.resteasy.microprofile.config "
       "org.jboss.resteasy.resteasy-validator-provider"},
      {"ee-security", "jakarta.security.enterprise.api=EE.security.enterprise.**"},
      {"jpa", "jakarta.persistence.api=EE.persistence.**"},
      {"transactions", "jakarta.transaction.api=EE.transaction.** org.wildfly.transaction.client"},
      {"", "java.se org.jboss.vfs=org.jboss.vfs.**"},
      {"jsf", "jakarta.faces.api=EE.faces.**"},
      {"microprofile-config-smallrye",
       "org.eclipse.microprofile.config.api=org.eclipse.microprofile.config.** io.smallrye.config"},
      {"microprofile-health-smallrye", "org.eclipse.microprofile.health.api=org.eclipse.microprofile.health.**"},
      {"messaging-activemq", "jakarta.jms.api=EE.jms.**"},
      {"batch-jberet", "jakarta.batch.api=EE.batch.** org.jberet.jberet-core"},
      {"",
       "org.wildfly.clustering.server.api org.wildfly.clustering.marshalling.api org.wildfly.clustering.singleton.api"},
      {"logging",
       "org.apache.commons.logging=org.apache.commons.logging.* "
       "org.apache.logging.log4j.api=org.apache.logging.log4j.* "
       "org.jboss.logging=org.jboss.logging.* org.jboss.logging.jul-to-slf4j-stub org.jboss.logmanager "
       "org.slf4j=org.slf4j.*,org.slf4j.spi.*,org.slf4j.helpers.*,org.slf4j.event.* org.slf4j.impl"},
      {"mail",
       "jakarta.mail.api=EE.mail.** jakarta.activation.api=EE.activation.** org.eclipse.angus.mail "
       "org.eclipse.angus.activation"},
  };
  return kModules;
}

}  // namespace classlint
